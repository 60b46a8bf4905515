#pragma once

#include "skin/faces/patch.h"

namespace satin::skin {

/// How far each pixel of a patch is from one person's skin. All are in logarithms or deviations, so they mean
/// the same for light and dark skin, and under any cast.
struct SkinDistances {
    /// From the hue and saturation that this skin has at the pixel's brightness, in standard deviations.
    Plane colour;
    /// The logarithm of the brightness over that of this skin's shadows. Negative is darker.
    Plane lightness;
    /// The same over that of its highlights.
    Plane shine;
    /// The strength of fine detail that runs one way, over that on this skin. Hair has several times more.
    Plane streaks;
};

/// The cheeks, unless they are covered by something less like skin than the bridge of the nose is.
Plane surestSkinOf(const Patch& patch, const Plane& cheeks, const Plane& bridge);

/// Learns the skin where `sample` is 1. A part of that may be something else, such as a beard.
SkinDistances distancesFromSkin(const Patch& patch, const Plane& sample, const Plane& cheeks);

} // namespace satin::skin
