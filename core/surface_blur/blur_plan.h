#pragma once

#include "hardware/kernel_shape.h"
#include "image/pixel_format.h"
#include "surface_blur/blur_settings.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

namespace satin {

/// The integers that every engine derives from the settings. A sample at distance `d` from the centre
/// weighs `max(0, peak - slope * |d|)`: the definition's weight without its common factor.
struct BlurPlan {
    /// `anyTransparency` may be false for an alpha channel that is opaque throughout: a constant alpha
    /// cancels out, so the bytes are the same.
    BlurPlan(BlurSettings settings, PixelFormat pixelFormat, bool anyTransparency);

    PixelFormat format;
    bool weighsAlpha;
    int radius;
    int peak;
    int slope;
    /// The level method takes box sums at values called levels. Level `n` lies at the value
    /// `n << levelShift`. The shift is zero at 8 bits, where each value is a level.
    int levelShift = 0;

    int side() const { return 2 * radius + 1; }
    int taps() const { return side() * side(); }

    int weightOf(int difference) const { return std::max(0, peak - slope * std::abs(difference)); }

    /// The greatest `weight * alpha` and `weight * alpha * |d|` of one tap.
    std::int64_t largestWeight() const;
    std::int64_t largestMoment() const;

    /// Whether the moment of `count` taps fits 32 signed bits, and their weight 30 bits.
    bool fits32(int count) const;

    /// At 16 bits the level method interpolates, so the settings alone must pick the method for all devices.
    /// At 8 bits both are exact, and this is absent.
    std::optional<BlurMethod> requiredMethod() const;
};

} // namespace satin
