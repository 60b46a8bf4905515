#pragma once

// Between pixels an inch and the units that files use.

#include "picture/picture.h"

namespace satin {

/// From TIFF's and EXIF's terms, where unit 2 is the inch and 3 the centimetre. Nothing if it is implausible.
std::optional<Resolution> tiffResolution(double x, double y, int unit);
/// From PNG's and BMP's pixels a metre, and back.
std::optional<Resolution> metricResolution(std::uint32_t x, std::uint32_t y);
std::uint32_t pixelsAMetre(double pixelsAnInch);

} // namespace satin
