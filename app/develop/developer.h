#pragma once

#include "develop/grading.h"
#include "develop/wide_space.h"

namespace satin {

/// The develop stage, by "How it is developed" in docs/raw.md. Any thread may call.
class Developer {
public:
    /// `light` must outlive this.
    Developer(const SensorLight& light, const Grading& grading);
    Developer(const SensorLight& light, Development development)
        : Developer(light, Grading(light, development))
    {
    }

    /// Writes a part of the picture to the same place in `target`. `pixels` are the light's own, or denoised.
    void develop(const View& pixels, Rect pictureRect, const MutableView& target) const;
    Image developed(const View& pixels) const;

private:
    void developRun(const View& pixels, Point first, int count, const MutableView& target) const;

    const SensorLight& m_light;
    Grading m_grading;
    LevelCurve m_curve;
    /// Below these, no colour is near its white anywhere.
    Colour m_safeBelow{};
};

} // namespace satin
