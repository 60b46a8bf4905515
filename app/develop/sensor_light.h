#pragma once

#include "edit/development.h"
#include "image/image.h"

namespace satin {

/// A raw file's light: white-balanced, demosaiced, upright and linear, with the primaries of sRGB. White is
/// where the sensor clips. It never changes, so any thread may read it.
class SensorLight {
public:
    /// Takes 16-bit pixels.
    explicit SensorLight(Image linear);

    /// The develop stage: the picture in sRGB, by "Raw files" in docs/files.md.
    Image developed(Development development) const;

private:
    Image m_linear;
    /// What the light is multiplied by at an exposure of 0.
    double m_gain;
};

} // namespace satin
