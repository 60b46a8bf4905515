#pragma once

// What the preview measures once the whole result is exact.

#include "measure/statistics.h"

namespace satin::gui {

struct Measurements {
    Statistics before;
    Statistics after;
    /// In decibels.
    std::optional<double> psnr;
};

/// The luminance of each pixel along a line, in the image's own units.
struct LineProfile {
    std::vector<std::optional<double>> before;
    std::vector<std::optional<double>> after;
    /// From end to end, in pixels.
    double length = 0;
};

} // namespace satin::gui
