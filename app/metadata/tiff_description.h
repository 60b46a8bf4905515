#pragma once

// The descriptions by which ImageJ, OME and tifffile tell what a TIFF's pages are. Any thread may call.

#include "picture/picture_metadata.h"

namespace satin {

bool isImageJ(std::string_view description);
bool isOme(std::string_view description);
/// Whether it is any of the three.
bool describesPages(std::string_view description);

/// Whether a page has anything of ImageJ's, OME's or GDAL's.
bool describesMeasurements(const TiffDetails& page);

/// The pages that ImageJ's description promises, or 1.
int imageJPageCount(std::string_view description);

/// The page's description, changed so that it is true of a file of this shape, whatever its name. Empty if it
/// cannot be.
std::string describedAs(const TiffDetails& page, const DataShape& written);

} // namespace satin
