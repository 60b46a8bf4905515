#pragma once

// A noise profile as curves to draw. Deviations are in 8-bit levels.

#include "noise/noise_profile.h"

#include <vector>

namespace satin {

struct NoisePoint {
    double place = 0;
    double deviation = 0;
};

/// The noise of a colour channel against brightness, from 0 to 255, over the brightnesses at which it was
/// measured. Empty for a picture with no noise.
std::vector<NoisePoint> noiseByBrightness(const NoiseProfile& profile, int colours);

enum class NoiseKind { Luminance, Colour };

/// Against frequency in cycles a pixel, the deviation of white noise that would be as strong there. It is
/// averaged over all directions and brightnesses. Colour noise needs three `colours`.
std::vector<NoisePoint> noiseSpectrum(const NoiseProfile& profile, int colours, NoiseKind kind);

} // namespace satin
