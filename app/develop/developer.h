#pragma once

#include "develop/wide_space.h"
#include "edit/development.h"
#include "sensor/sensor_light.h"

namespace satin {

/// The develop stage, by "How it is developed" in docs/raw.md. Any thread may call.
class Developer {
public:
    /// `light` must outlive this.
    Developer(const SensorLight& light, Development development);

    /// Writes a part of the picture to the same place in `target`. `pixels` are the light's own, or denoised.
    void develop(const View& pixels, Rect pictureRect, const MutableView& target) const;
    Image developed(const View& pixels) const;

private:
    struct Tones {
        /// What the light is multiplied by, and the most that is then not white.
        double gain;
        double brightest;
    };

    static Tones tonesFor(const SensorLight& light, Development development, Colour gains);
    void developRun(const View& pixels, Point first, int count, const MutableView& target) const;

    const SensorLight& m_light;
    Colour m_gains;
    Tones m_tones;
    ColourMatrix m_matrix;
    LevelCurve m_curve;
    /// Below these, no colour is near its white anywhere.
    Colour m_safeBelow{};
};

} // namespace satin
