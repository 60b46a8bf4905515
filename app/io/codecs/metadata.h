#pragma once

// The only door to Exiv2. Any thread may call; the calls take turns, as its XMP toolkit has global state.

#include "io/codecs/decoder.h"

namespace satin::io {

/// Completes the header's metadata from the file, settles the orientation, and takes out what would be untrue
/// of a blurred, upright copy: thumbnails, previews, the orientation, and markers of gain and depth maps.
void tidyMetadata(Header& header, std::string_view file, FileFormat format);

/// For formats whose only place for a resolution is their EXIF block. `exif` may be empty.
std::string exifWithResolution(const std::string& exif, Resolution resolution);

/// These leave out the largest entries until the block has at most `limit` bytes.
std::string exifWithin(const std::string& exif, std::size_t limit);
std::string xmpWithin(const std::string& xmp, std::size_t limit);

/// Takes out where the picture was taken: coordinates, the names of places, and the camera maker's own notes,
/// in which some cameras repeat both. The photographer's own address stays.
void dropLocation(Metadata& metadata);

/// These correct the tags that describe the pixels, after a resize and after a conversion to sRGB.
void describeResize(Metadata& metadata, Size size);
void describeSrgb(Metadata& metadata);

} // namespace satin::io
