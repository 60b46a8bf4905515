#pragma once

// What becomes of each tag in a TIFF's directory, or in the first of an EXIF block. Any thread may call.

#include "containers/tiff_structure.h"
#include "metadata/header.h"

namespace satin {

/// Whether it lays out the old file's pixels, or holds what is read in another way.
bool isAboutLayout(int tag);
/// Whether it belongs in the EXIF block, which any format can hold.
bool describesThePicture(int tag);
/// GeoTIFF's tags, and the polynomials of a satellite's picture.
bool isGeoreferencing(int tag);

/// Takes every other tag into `TiffDetails::tags`, and names those that cannot be carried.
void takeTiffTags(const TiffDirectory& directory, bool isFirstPage, Header& header);

/// A classic TIFF structure with the EXIF data of a BigTIFF, which Exiv2 cannot read.
std::string exifOfBigTiff(std::string_view file);

/// The page's tags that are true of a file of this shape, with the georeferencing scaled to its size.
std::vector<TiffTag> tagsFor(const TiffDetails& page, const DataShape& written);

} // namespace satin
