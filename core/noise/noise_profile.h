#pragma once

#include "image/geometry.h"

#include <array>

namespace satin {

/// A picture's noise by scale, channel, frequency and brightness, in 8-bit levels at either depth.
struct NoiseProfile {
    /// The full size, half and a quarter. A pixel of each is the mean of four of the one before.
    static constexpr int scales = 3;
    static constexpr int blockSide = 8;
    static constexpr int knots = 12;

    /// The variance of each coefficient of a block's orthonormal DCT, at `u * blockSide + v` for the
    /// horizontal and vertical frequencies. The first, the block's mean, is zero. White noise has its own
    /// variance at all others.
    using Spectrum = std::array<float, std::size_t{blockSide} * blockSide>;
    /// For luminance and the two opponent colours of kernels/common/opponent.h. A grey picture has only the
    /// first.
    using Spectra = std::array<Spectrum, 3>;
    using Pyramid = std::array<Spectra, scales>;

    /// Where the first channel is `brightness`, every variance is multiplied by `gain`.
    struct Knot {
        float brightness = 0;
        float gain = 1;

        bool operator==(const Knot&) const = default;
    };
    /// From dark to bright. The gain is linear between knots, and constant beyond the ends.
    using Curve = std::array<Knot, knots>;

    /// The deviation is multiplied by `least`, plus `slope` times the squared distance from the centre.
    struct Falloff {
        Point centre{};
        float least = 1;
        float slope = 0;
        float most = 1;

        float factorAt(Point point) const;
        /// In a copy of the picture whose sides were halved.
        Falloff halved() const { return {{centre.x / 2, centre.y / 2}, least, 4 * slope, most}; }

        bool operator==(const Falloff&) const = default;
    };

    Pyramid spectra{};
    Curve curve{};
    /// The standard deviation of a sample's noise, as a root mean square over the picture and its colours.
    float deviation = 0;
    Falloff falloff{};

    /// White noise of one strength in every channel and at every brightness.
    static NoiseProfile white(float deviation);

    bool operator==(const NoiseProfile&) const = default;
};

/// The spectra of a copy of the picture whose sides were halved.
NoiseProfile::Pyramid halved(const NoiseProfile::Pyramid& spectra);

float gainAt(const NoiseProfile::Curve& curve, float brightness);

} // namespace satin
