#pragma once

// Denoise by docs/methods.md, written as plainly as possible, in doubles. It shares no arithmetic with the
// engine.

#include "denoise/denoise.h"

#include <functional>

namespace satin::test {

/// For an opaque picture, white noise of `deviation` levels and standard strengths. `detail` is as in
/// `Denoise`.
Image referenceDenoise(const View& source, double deviation, int detail);

/// Opaque and free of noise: slopes, and discs with hard edges, between levels 50 and 200.
Image cleanScene(Size size, PixelFormat format);

/// The picture with Gaussian noise added to its colours. `deviation` gives its strength in levels for a
/// sample's level. With a `grain` above 1, so many pixels along each side share much of their noise, as after
/// demosaicing.
Image withGaussianNoise(const View& clean, const std::function<double(double level)>& deviation,
                        int grain = 1);
Image withGaussianNoise(const View& clean, double deviation, int grain = 1);

/// Over the colours, in levels.
double rmsDifference(const View& first, const View& second);

} // namespace satin::test
