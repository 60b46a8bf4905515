#pragma once

#include "image/image.h"

namespace satin {

/// A raw file's light: white-balanced, demosaiced, upright and linear, with the primaries of sRGB. White is
/// where the sensor clips. It never changes, so any thread may read it.
class SensorLight {
public:
    /// Takes 16-bit pixels.
    explicit SensorLight(Image linear);

    /// The picture in sRGB, by "Raw files" in docs/files.md. `exposure` counts tenths of a stop.
    Image developed(int exposure) const&;
    /// The same in the light's own memory.
    Image developed(int exposure) &&;

private:
    void develop(int exposure, const MutableView& target) const;

    Image m_linear;
    /// What the light is multiplied by at an exposure of 0.
    double m_gain;
};

} // namespace satin
