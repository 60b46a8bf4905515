#pragma once

// What the blur did to an image. These run on the host, from any thread.

#include "image/view.h"
#include "statistics/weights.h"

#include <optional>
#include <vector>

namespace satin {

/// The peak signal-to-noise ratio in decibels over the colour samples of two views of one size and format:
/// infinite if they are equal, absent if every pixel of `before` is fully transparent.
std::optional<double> psnr(const View& before, const View& after);

/// The unrounded luminance of each pixel on the line from `from` to `to`, both included and both inside
/// the image. A fully transparent pixel has none.
std::vector<std::optional<double>> luminanceProfile(const View& image, Point from, Point to, Weights weights);

} // namespace satin
