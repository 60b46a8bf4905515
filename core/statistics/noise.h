#pragma once

#include "image/view.h"
#include "noise/noise_profile.h"

#include <optional>

namespace satin {

/// The standard deviation of a colour channel's noise at all frequencies together, in the image's units;
/// absent where no 3 x 3 block of pixels is visible. Runs on the host and reads half a million pixels at
/// most, at full size.
std::optional<double> estimateNoise(const View& image);
/// The same for a caller that has what `measureNoise` gave for the image.
std::optional<double> estimateNoise(const View& image, const std::optional<NoiseProfile>& profile);

} // namespace satin
