#pragma once

// What a person has said of a picture, which EXIF, IPTC, XMP and PNG's texts each have a place for. Any
// thread may call.

#include "picture/picture_metadata.h"
#include "picture/turn.h"

namespace satin {

/// Makes every block agree with a photo manager's XMP sidecar, whose regions get the turn that the picture
/// got. A raw developer's settings are left out, but for Adobe's of a raw file, which suit a DNG of it too.
/// Throws a File error for a damaged one, and then changes nothing.
void takeSidecar(Metadata& metadata, std::string_view sidecar, Turn turn, bool isRaw);

/// For a format without text chunks: puts the texts into the EXIF and XMP tags that mean the same. With
/// `keepsComments`, those that no tag is meant for stay, as comments.
void moveTextsIntoTags(Metadata& metadata, bool keepsComments);

/// For a format without IPTC. The records for which XMP has no free place stay.
void moveIptcIntoXmp(Metadata& metadata);

} // namespace satin
