#pragma once

#include "colour/linear_light.h"

#include <stop_token>

namespace satin {

/// The figures of linear luminance in docs/definitions.md, from 0 to 1.
struct LightFigures {
    double mean = 0;
    /// Zero if every pixel is black.
    double logAverage = 0;
    double p1 = 0;
    double p99 = 0;
    double max = 0;
    /// From `p1` to `p99`.
    double stops = 0;
    /// As `LinearLight::candelasAtOne`.
    std::optional<double> candelasAtOne;
};

/// From every pixel, on all cores. Gives nothing if none is visible, or when cancelled.
std::optional<LightFigures> lightFiguresOf(const View& pixels, const LinearLight& light,
                                           const std::stop_token& stop = {});

} // namespace satin
