#pragma once

// Making a file's metadata true of its result. Any thread may call.

#include "metadata/header.h"
#include "storage/bytes.h"

namespace satin {

/// Completes the header's metadata from the file and from the XMP packet of its `sidecar`, which may be
/// empty. It settles the orientation and the colours, and takes out what would be untrue of a blurred,
/// upright copy: thumbnails, previews, the orientation, and markers of depth maps and the like.
void tidyMetadata(Header& header, std::string_view file, std::string_view sidecar = {});

/// What a file says of the shot. A number is 0 where it says nothing.
struct ShootingData {
    std::string make;
    std::string model;
    std::string lens;
    /// As `2026:01:31 12:00:00`.
    std::string time;
    double iso = 0;
    double seconds = 0;
    double fNumber = 0;
    double focalLength = 0;
};

/// For raw files that Exiv2 cannot read.
std::string exifOf(const ShootingData& shot);
/// The other way, for any picture's EXIF block. The texts are UTF-8.
ShootingData shootingDataOf(const std::string& exif);

/// For formats whose only place for a resolution is their EXIF block. `exif` may be empty.
std::string exifWithResolution(const std::string& exif, Resolution resolution);

/// Leaves out the largest entries until the block has at most `limit` bytes.
std::string exifWithin(const std::string& exif, std::size_t limit);

/// For a result that takes over its source's coded pixels, which were never turned.
void describeAsStored(Metadata& metadata);
/// These correct the tags that describe the pixels, after a resize and after a conversion to sRGB.
void describeResize(Metadata& metadata, Size size);
void describeSrgb(Metadata& metadata);
/// For a raw file's, in any result but a DNG.
void describeDeveloped(Metadata& metadata);

} // namespace satin
