#pragma once

// What the preview measures once the whole result is exact.

#include "io/picture_statistics.h"

namespace satin::gui {

struct Measurements {
    io::PictureStatistics before;
    io::PictureStatistics after;
    /// In decibels.
    std::optional<double> psnr;
};

/// The luminance of each pixel along a line, in the file's own units.
struct LineProfile {
    std::vector<std::optional<double>> before;
    std::vector<std::optional<double>> after;
    /// From end to end, in pixels.
    double length = 0;
    /// The step between two levels, in those units.
    double levelWidth = 1;
};

} // namespace satin::gui
