#pragma once

// What Satin does to XMP, for the files behind metadata.h. Hold Exiv2's turn during these.

#include "metadata/exiv2_tags.h"
#include "picture/turn.h"

namespace satin::exiv {

struct DecodedXmp {
    Exiv2::XmpData tags;
    /// Whether the packet gave a property twice, which Exiv2 refuses. The first then counts.
    bool wasMended = false;
};

/// Throws a File error if the packet is damaged.
DecodedXmp decodedXmp(const std::string& packet);

/// Moves the regions of faces and the like with the pixels. Gives whether there were any.
bool turnRegions(Exiv2::XmpData& tags, Turn turn);
/// Gives whether they state the picture's size, which is now this one.
bool resizeRegions(Exiv2::XmpData& tags, Size size);

/// Takes over what a person has said of the picture in a photo manager, and leaves a raw developer's
/// settings.
void takeDescriptions(Exiv2::XmpData& tags, const Exiv2::XmpData& sidecar);

/// Such as `Xmp.dc.subject` for an entry of that list.
std::string propertyOf(const Exiv2::Xmpdatum& tag);

} // namespace satin::exiv
