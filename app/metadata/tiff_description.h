#pragma once

// The descriptions by which ImageJ, OME and tifffile tell what a TIFF's pages are. Any thread may call.

#include "picture/picture_metadata.h"

namespace satin {

bool isImageJ(std::string_view description);
bool isOme(std::string_view description);
/// Whether it is any of the three.
bool describesPages(std::string_view description);

/// Whether a page has ImageJ's or OME's description, or a tag that is no part of TIFF itself.
bool describesMeasurements(const TiffDetails& page);

/// The pages that ImageJ's description promises, or 1.
int imageJPageCount(std::string_view description);

/// For a set of OME files: gives the name by which a result finds the result of another file, from that
/// file's name. It is empty if there will be none.
using ResultNamer = std::function<std::string(const std::string&)>;

/// The page's description, changed so that it is true of a file of this shape. Empty if it cannot be.
std::string describedAs(const TiffDetails& page, const DataShape& written);
/// These give any other description as it is. After the first, no plane leads back to an original.
std::string withFilesRenamed(const std::string& description, const ResultNamer& nameOf);
/// Only what tells how the pages fit together.
std::string withLayoutOnly(const std::string& description);

} // namespace satin
