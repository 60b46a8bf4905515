#pragma once

// The only door to Exiv2. Any thread may call; the calls take turns, as its XMP toolkit has global state.

#include "metadata/header.h"
#include "storage/bytes.h"

namespace satin {

/// Completes the header's metadata from the file and from the XMP packet of its `sidecar`, which may be
/// empty. It settles the orientation and the colours, and takes out what would be untrue of a blurred,
/// upright copy: thumbnails, previews, the orientation, and markers of gain and depth maps.
void tidyMetadata(Header& header, std::string_view file, FileFormat format, std::string_view sidecar = {});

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

/// For a format without text chunks: puts the texts into the EXIF and XMP tags that mean the same. With
/// `keepsComments`, those that no tag is meant for stay, as comments.
void moveTextsIntoTags(Metadata& metadata, bool keepsComments);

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

} // namespace satin
