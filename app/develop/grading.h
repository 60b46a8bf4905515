#pragma once

// What a development does to each colour, as numbers. Any thread may call.

#include "edit/development.h"
#include "sensor/sensor_light.h"

#include <span>

namespace satin {

struct Grading {
    /// What `earlier`, a grading of the same light, has found out about it is not measured again.
    Grading(const SensorLight& light, Development wanted, const Grading* earlier = nullptr);

    /// From light in the wide space to its share of white.
    double tone(double light) const;
    /// From here on, all is white.
    double top() const { return std::max(brightest, 1.01); }

    Development development;
    /// From the camera's white balance to this one.
    Colour gains;
    /// What the light is multiplied by at an exposure of 0.
    double baseGain;
    /// From the sensor's light to the wide space, with all the gains.
    ColourMatrix matrix{};
    /// The most light there that is not white.
    double brightest = 1;
};

/// Makes a developed picture look nearly as another grading would, at 8 bits. What was clipped stays flat.
class Regrading {
public:
    Regrading(const Grading& from, const Grading& to);

    /// The pixels are opaque 0xAARRGGBB.
    void apply(std::span<std::uint32_t> pixels) const;

private:
    static constexpr int lastEntry = 2047;

    std::array<float, 256> m_lights{};
    std::array<std::array<float, 3>, 3> m_matrix{};
    /// By the square root of the light.
    std::array<std::uint32_t, lastEntry + 1> m_levels{};
};

} // namespace satin
