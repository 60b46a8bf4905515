#pragma once

#include "image/colour_filters.h"
#include "image/image.h"
#include "kernels/denoise/light.h"
#include "sensor/camera.h"

#include <cmath>

namespace satin {

// Light is kept by its square root, which evens out shot noise, and so suits both the network and 16 bits.
// Values below black are kept too. scripts/training/samples.py has the same curve.

/// The most light that a sample holds.
inline constexpr double mostLight = 4;

/// Between these shares of its white, a colour comes to count as clipped. Noise blurs that edge.
inline constexpr double nearlyClipped = 0.92;
inline constexpr double surelyClipped = 0.98;

inline float lightOfSample(std::uint16_t sample)
{
    const float working = 1.25F * static_cast<float>(sample) - kernels::LIGHT_PEDESTAL;
    return working * (std::abs(working) + 4096) * 0x1p-30F;
}

inline std::uint16_t sampleOfLight(float light)
{
    const float working = std::copysign(std::sqrt(std::abs(light) * 0x1p30F + 0x1p22F) - 2048, light);
    // In this order, what is no number becomes the lowest.
    return static_cast<std::uint16_t>(
        std::min(std::max(0.0F, (working + kernels::LIGHT_PEDESTAL) * 0.8F + 0.5F), 65'535.0F));
}

/// What a correction of a lens's shading has multiplied each colour by.
struct Shading {
    static constexpr int knots = 33;

    /// Spread evenly over the light, row by row. Empty if there was no correction.
    std::vector<Colour> factors;

    Colour at(Point point, Size size) const;
    /// Over all places and colours, and 1.
    std::pair<double, double> extremes() const;
};

/// All that a sensor saw, as it lies in the file: in the camera's colours, with its white balance, and with
/// nothing clipped but what the sensor clipped. Any thread may read it.
struct SensorLight {
    /// Grey or RGB, in 16 bits, by `sampleOfLight`.
    Image pixels;
    /// The colour that each pixel of a mosaic measured, which a demosaic keeps.
    ColourFilters filters;
    /// Whether the other two colours have been filled in.
    bool isDemosaiced = true;
    Camera camera;
    /// The light that fills the range of the most sensitive colour.
    double unit = 1;
    /// Where each colour clipped, before the shading.
    Colour whites{1, 1, 1};
    Shading shading;

    /// Cropped and upright.
    Size pictureSize() const;
    /// Where a part of the picture lies before the crop and the turn, and which of `pixels` it is made of.
    Rect rectOf(Rect pictureRect) const;
    Rect sourcesOf(Rect pictureRect) const;
    /// From what was measured alone. The rectangle must be at least 3 x 3, or 2 x 2 in Bayer's pattern.
    Colour meanOver(Rect rect) const;
    /// The least side that `meanOver` takes.
    int leastSide() const { return !filters.isMosaic() ? 1 : filters.repeatsInTwos() ? 2 : 3; }
    /// Those of squares that are spread evenly over the picture, some tens of thousands at most.
    std::vector<Colour> surveyed(int side) const;
    /// The picture's part, with a pixel for each square of this side.
    SensorLight binned(int side) const;
    /// The same light, in other pixels that have all their colours.
    SensorLight withPixels(Image other) const;
};

} // namespace satin
