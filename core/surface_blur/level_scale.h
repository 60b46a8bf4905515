#pragma once

#include "surface_blur/blur_plan.h"

namespace satin {

/// The level method's arithmetic at 16 bits, where exact sums would need 64 bits. Values are scaled to
/// "steps", so that a tap's distance from a level and its weight each fill 16 bits. Their product is rounded
/// to 16 bits too, and then the largest window's sums fit 32. Every engine rounds alike:
/// kernels/level_scale.cl is the same for OpenCL.
struct LevelScale {
    /// A tap's moment is its weight times its distance, without this many low bits.
    static constexpr int momentShift = 15;
    /// Means are kept in sixteenths of a step.
    static constexpr int meanBits = 4;

    explicit LevelScale(const BlurPlan& plan);

    /// A unit is `2^shift` steps. It is -1 where the weight's reach is too broad to be counted in units.
    int shift;
    /// Level `n` lies at the step `n << spacingShift`.
    int spacingShift;
    /// The weight's reach in steps, rounded up.
    int reach;
    /// The greatest weight, and what a weight loses in 2^15 steps.
    int peak;
    int fall;
    /// What rounding can do to a window's mean, in units, is at most 256 times this over the window's weight.
    int doubt;
    /// What rounding can do to the mean of a flat window, in sixteenths of a step.
    int stillness;

    bool broad() const { return shift < 0; }

    /// Unless the scale is broad, steps are odd, and levels and the peak are even. So no moment lies halfway
    /// between two integers, and a GPU's rounding of floats agrees with a CPU's of integers.
    int stepsOf(int value) const { return broad() ? value >> 1 : value << shift | 1; }

    /// These take one distance in steps, or a vector of them.
    template <typename Steps>
    Steps weightOf(Steps distance) const
    {
        const Steps size = distance < 0 ? -distance : distance;
        // A group's last levels may lie beyond every value, and are never read.
        const Steps weight =
            broad() ? peak - 2 * (((size < 32'768 ? size : 32'768) * fall) >> 16) : peak - size;
        return weight > 0 ? weight : 0;
    }

    template <typename Steps>
    static Steps momentOf(Steps weight, Steps distance)
    {
        return (weight * distance + (1 << (momentShift - 1))) >> momentShift;
    }
};

} // namespace satin
