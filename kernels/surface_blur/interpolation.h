#pragma once

// The last step of the level method at 16 bits: a pixel's result from its window's sums at the levels below
// and above its own value. The result is kept only if one of two tests shows that it is within
// ERROR_BUDGET of the exact one. "Why the 16-bit bound holds" in docs/definitions.md explains both.

#include "kernels/surface_blur/ints.h"
#include "kernels/surface_blur/step_scale.h"

SATIN_VECTORS_BEGIN

// In units. The promise is 257, which leaves 7 for the last roundings.
SATIN_CONSTANT(ERROR_BUDGET, 250);
// Stands for a result that passed neither test. The caller must sum that window directly.
SATIN_CONSTANT(NEEDS_FALLBACK, -1);
// The fraction bits of the upper level's share of the weight.
SATIN_CONSTANT(SHARE_BITS, 10);

// A window's sums at one level, in the steps of `StepScale`. The moment is about that level.
SATIN_STRUCT(SumsAtLevel)
{
    Ints weight;
    Ints moment;
};

// The means count from the pixel's own value, in steps with MEAN_BITS of fraction.
SATIN_STRUCT(Interpolation)
{
    Ints offset; // the steps from the level below to the pixel's value
    Ints meanBelow;
    Ints meanAbove;
    Ints mean;
    Ints weight;
};

// Unless the scale is broad, steps are odd, while levels and the peak are even. So no moment lies halfway
// between two integers, and a GPU's rounding of floats agrees with a CPU's rounding of integers.
SATIN_LOCAL Ints stepsOf(const StepScale* scale, Ints value)
{
    return isBroad(scale) ? value >> 1 : (value << scale->shift) | 1;
}

// floor(weight * steps / spacing), without 64-bit products.
SATIN_LOCAL Ints scaledBySpacing(const StepScale* scale, Ints weight, Ints steps)
{
    const int shift = scale->spacingShift;
    const Ints lowBits = weight & ((1 << shift) - 1);
    return (weight >> shift) * steps + ((lowBits * steps) >> shift);
}

// Interpolating both sums linearly is the same as mixing the two means by their shares of the weight.
SATIN_LOCAL Interpolation interpolationOf(const StepScale* scale, Ints centre, SumsAtLevel below,
                                          SumsAtLevel above)
{
    const int spacing = 1 << scale->spacingShift;
    const int meanShift = MOMENT_SHIFT + MEAN_BITS;
    const Ints offset = stepsOf(scale, centre) & (spacing - 1);
    const Ints meanBelow = fixedPointQuotient(below.moment, meanShift, below.weight) - (offset << MEAN_BITS);
    const Ints meanAbove =
        fixedPointQuotient(above.moment, meanShift, above.weight) + ((spacing - offset) << MEAN_BITS);
    const Ints upperWeight = scaledBySpacing(scale, above.weight, offset);
    const Ints weight = upperWeight + scaledBySpacing(scale, below.weight, spacing - offset);
    const Ints upperShare = fixedPointQuotient(upperWeight, SHARE_BITS, weight);
    const Ints mean = meanBelow + (((meanAbove - meanBelow) * upperShare) >> SHARE_BITS);
    const Interpolation interpolation = {offset, meanBelow, meanAbove, mean, weight};
    return interpolation;
}

// The first test. The exact mean lies between the means at the two levels, but for their rounding. In units:
//
//     error <= max(|mean - meanBelow|, |meanAbove - mean|) + 256 * roundingErrorBound / leastWeight
SATIN_LOCAL Ints failsBracketTest(const StepScale* scale, const Interpolation* at, Ints leastWeight)
{
    const Ints widerSide =
        greaterOf(magnitudeOf(at->mean - at->meanBelow), magnitudeOf(at->meanAbove - at->mean));
    const Ints budgetLeft = ERROR_BUDGET - (widerSide >> (MEAN_BITS + scale->shift));
    return greaterOf(budgetLeft, everyInt(0)) * (leastWeight >> 8) < scale->roundingErrorBound;
}

// The second test. A tap's weight is linear in the centre's value except at three corners, so interpolation
// is exact for a tap unless one of them falls between the levels. In steps:
//
//     weightErrorBound        = offset * (spacing - offset) / spacing * falloff / 2^15 + 6 for rounding
//     distanceBound           = reach + 2 * spacing + |mean| + 256 units
//     interpolationErrorBound = weightErrorBound * distanceBound + 2^MOMENT_SHIFT
//     error                  <= interpolationErrorBound * taps / weight
//
// The middle corner doubles the weight's error, but its taps lie at half that distance from the mean or less.
SATIN_LOCAL Ints failsCornerTest(const StepScale* scale, const Interpolation* at, int taps)
{
    const int spacing = 1 << scale->spacingShift;
    const int shiftOf256Units = 8 + scale->shift;
    const Ints cornerSteps = (at->offset * (spacing - at->offset)) >> scale->spacingShift;
    const Ints weightErrorBound = ((cornerSteps * scale->falloff) >> 15) + 6;
    const Ints distanceBound =
        scale->reach + 2 * spacing + (magnitudeOf(at->mean) >> MEAN_BITS) + (1 << shiftOf256Units);
    const Ints interpolationErrorBound =
        (weightErrorBound * distanceBound + (1 << MOMENT_SHIFT)) >> shiftOf256Units;
    // A 32nd more brings 256 units within the budget. No tap weighs 2^15, so stopping there changes no
    // answer, and keeps the product below within 32 bits.
    const Ints weightNeededPerTap =
        lesserOf(interpolationErrorBound + (interpolationErrorBound >> 5) + 2, everyInt(1 << 15));
    // The share has only SHARE_BITS, so mixing means that lie far apart would add an error of its own.
    const Ints meansFarApart = magnitudeOf(at->meanAbove - at->meanBelow) > ((4 * spacing) << MEAN_BITS);
    return meansFarApart | (weightNeededPerTap * taps > at->weight);
}

// The result for a pixel of the value `centre` whose window has `taps` taps, or NEEDS_FALLBACK.
SATIN_LOCAL Ints interpolatedResult(const StepScale* scale, int taps, Ints centre, SumsAtLevel below,
                                    SumsAtLevel above)
{
    const Interpolation at = interpolationOf(scale, centre, below, above);
    const int unitShift = MEAN_BITS + scale->shift;
    const Ints rounded = (at.mean + 1 + (1 << (unitShift - 1))) >> unitShift;
    // A flat area must stay as it is, so a change that rounding alone can explain is dropped.
    const Ints change = magnitudeOf(at.mean) <= scale->flatErrorBound ? everyInt(0) : rounded;
    const Ints failsBoth = failsBracketTest(scale, &at, lesserOf(below.weight, above.weight)) &
                           failsCornerTest(scale, &at, taps);
    return failsBoth != 0 ? everyInt(NEEDS_FALLBACK)
                          : lesserOf(greaterOf(centre + change, everyInt(0)), everyInt(65535));
}

SATIN_VECTORS_END
