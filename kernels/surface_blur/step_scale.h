#pragma once

// The fixed-point scale of the level method at 16 bits, where exact sums would need 64 bits.
//
// Sample values, which count "units", are scaled to "steps", so that a tap's distance from a level and its
// weight each fill 16 bits. Their product is rounded to 16 bits too, and then the largest window's sums fit
// 32. Every engine rounds alike. `stepScaleFor` on the host works out the numbers.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// A tap's moment is weight * distance / 2^MOMENT_SHIFT, rounded half up.
SATIN_CONSTANT(MOMENT_SHIFT, 15);
// Means are kept in steps, with this many bits of fraction.
SATIN_CONSTANT(MEAN_BITS, 4);

SATIN_STRUCT(StepScale)
{
    // A unit is 2^shift steps. It is -1 on a "broad" scale, whose reach in units would not fit 16 bits.
    int shift;
    // Level n lies at the step n << spacingShift.
    int spacingShift;
    // The distance at which the weight is zero, in steps and rounded up.
    int reach;
    // The greatest weight, and what a weight loses over 2^15 steps.
    int peak;
    int falloff;
    // Rounding moves a window's mean by at most 256 * roundingErrorBound / (the window's weight) units.
    int roundingErrorBound;
    // Rounding moves the mean of a flat window by at most flatErrorBound / 2^MEAN_BITS steps.
    int flatErrorBound;
};
SATIN_KERNEL_ARGUMENT(StepScale);

// The host also tells a kernel this as BROAD_SCALE, so that only one case is compiled.
SATIN_FUNCTION bool isBroad(const StepScale* scale)
{
#ifdef BROAD_SCALE
    (void)scale;
    return BROAD_SCALE;
#else
    return scale->shift < 0;
#endif
}

// Takes a sum in which alpha has multiplied each tap, and divides it by 255, to nearest. An opaque window so
// gets the sums of one without alpha. The offset makes the division unsigned, and drops out of the low word.
SATIN_FUNCTION int withoutAlpha(Int64 sum)
{
    const Int64 offset = (Int64)255 << 32;
    return (int)((UInt64)(sum + 127 + offset) / 255);
}

SATIN_SHARED_END
