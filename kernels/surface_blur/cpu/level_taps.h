#pragma once

// The tap arithmetic of levels.h. A group has a level in each 32-bit lane of a vector. The taps of two rows
// make pairs, and one pair is weighed against all of a group's levels at once.
//
// At 8 bits every value is a level, and moments are about 128. At 16 bits values are in the steps of
// step_scale.h, and a moment is about its level.
//
// Sums wrap around at 32 bits. Where a window's do not fit that, they are also kept without their
// COARSE_BITS, which tells how often they have wrapped. Each row of a tile can lose those bits once in each
// column, so a window's coarse sum is short by under 201 * (MOST_TILE_ROWS + 9) * 2^COARSE_BITS, which is
// less than 2^29.

#include "kernels/surface_blur/cpu/means.h"
#include "kernels/surface_blur/cpu/pairs.h"
#include "kernels/surface_blur/cpu/tile.h"
#include "kernels/surface_blur/interpolation.h"

SATIN_VECTORS_BEGIN

SATIN_CONSTANT(COARSE_BITS, 12);

SATIN_LOCAL int depthOf(const CpuBlur* blur)
{
    return planeDepthOf(blur->form);
}

// At 16 bits a pixel reads the levels on both sides of its value, so groups overlap by one.
SATIN_LOCAL int levelsPerGroup(const CpuBlur* blur)
{
    return depthOf(blur) == 8 ? INT_LANES : INT_LANES - 1;
}

SATIN_LOCAL Ints loadSamples(const CpuBlur* blur, SATIN_GLOBAL const uchar* samples, Int64 at)
{
    return loadWidened(depthOf(blur), samples + at * (depthOf(blur) / 8));
}

// Two rows of a strip, as pairs that are ready to be weighed.
SATIN_STRUCT(StagedRows)
{
    SATIN_ARRAY(uint, steps, STRIP);   // from the group's first level
    SATIN_ARRAY(uint, alphas, STRIP);  // or ones, with the sign of each row
    SATIN_ARRAY(uint, factors, STRIP); // at 8 bits: those times the values less 128
};

SATIN_LOCAL Shorts stepsFrom(const CpuBlur* blur, int group, Shorts values)
{
    const int first = (group * levelsPerGroup(blur)) << blur->levelShift;
    if (depthOf(blur) == 8)
        return (values - (ushort)first) * (ushort)blur->slope;
    if (blur->form == LEVELS_16_BROAD)
        return (values >> 1) - (ushort)(first >> 1);
    // Values further out weigh nothing in the group, and clamping them keeps the steps in 16 bits. A distance
    // from the furthest of 16 levels may wrap around, but the scale leaves room for it to stay out of reach.
    const int beyond = (blur->scale.reach >> blur->scale.shift) + 3;
    const int last = first + (levelsPerGroup(blur) << blur->levelShift);
    values = lesserOf(greaterOf(values, everyShort(max(first - beyond, 0))),
                      everyShort(min(last + beyond, 65535)));
    return ((values - (ushort)first) * (ushort)(1 << blur->scale.shift)) | (ushort)1;
}

// The strip's taps from `at`, and `sign` times those from `other`.
SATIN_LOCAL void stageRows(const CpuBlur* blur, const Plane* plane, int group, Int64 at, Int64 other,
                           int sign, SATIN_GLOBAL StagedRows* staged)
{
    SATIN_UNROLL
    for (int column = 0; column < STRIP; column += INT_LANES) {
        const Shorts values = asShorts(loadSamples(blur, plane->values, at + column)) |
                              asShorts(asUInts(loadSamples(blur, plane->values, other + column)) << 16);
        const Shorts alphas = blur->weighsAlpha
                                  ? pairsOf(loadSamples(blur, plane->alphas, at + column),
                                            loadSamples(blur, plane->alphas, other + column) * sign)
                                  : everyPair(1, sign);
        storeVector(asUInts(stepsFrom(blur, group, values)), staged->steps + column);
        if (blur->weighsAlpha || column == 0)
            storeVector(asUInts(alphas), staged->alphas + column);
        if (depthOf(blur) == 8)
            storeVector(asUInts((values - (ushort)128) * alphas), staged->factors + column);
    }
}

// A group's weights and moments over some rows of one column. A row adds under 2^27 with alpha, at 8 bits, so
// those of MOST_STAGED pairs of rows fit.
SATIN_STRUCT(Partial)
{
    UInts weights;
    UInts moments;
};

SATIN_LOCAL void addStagedTaps(const CpuBlur* blur, Partial* partial, SATIN_GLOBAL const StagedRows* staged,
                               int column)
{
    const bool isDeep = depthOf(blur) == 16;
    const Ints levels = laneNumbers() << (isDeep ? blur->scale.spacingShift : blur->slope >> 1);
    const Shorts distances = asShorts(everyUInt(staged->steps[column])) - pairsOf(levels, levels);
    Shorts weights =
        subtractToZero(everyShort(isDeep ? blur->scale.peak : blur->peak), shortMagnitudes(distances));
    if (blur->form == LEVELS_16_BROAD) {
        weights = subtractToZero(everyShort(blur->scale.peak / 2),
                                 highProducts(shortMagnitudes(distances), everyShort(blur->scale.falloff)));
        weights += weights;
    }
    const Shorts alphas = asShorts(everyUInt(staged->alphas[blur->weighsAlpha ? column : 0]));
    partial->weights += multiplyPairs(weights, alphas);
    partial->moments += isDeep ? multiplyPairs(roundedProducts(weights, distances), alphas)
                               : multiplyPairs(weights, asShorts(everyUInt(staged->factors[column])));
}

// A group's sums in full. Only the first `partsOf` members are kept.
SATIN_STRUCT(GroupSums)
{
    UInts weights;
    UInts moments;
    UInts coarseWeights;
    UInts coarseMoments;
};

SATIN_LOCAL GroupSums widened(Partial partial)
{
    const GroupSums sums = {partial.weights, partial.moments, asUInts(asInts(partial.weights) >> COARSE_BITS),
                            asUInts(asInts(partial.moments) >> COARSE_BITS)};
    return sums;
}

// a + sign * b
SATIN_LOCAL GroupSums combined(GroupSums a, int sign, GroupSums b)
{
    const GroupSums sums = {a.weights + b.weights * (uint)sign, a.moments + b.moments * (uint)sign,
                            a.coarseWeights + b.coarseWeights * (uint)sign,
                            a.coarseMoments + b.coarseMoments * (uint)sign};
    return sums;
}

// The parts lie `pitch` vectors apart.
SATIN_LOCAL GroupSums loadSums(const CpuBlur* blur, SATIN_GLOBAL const UInts* from, int pitch)
{
    const bool isWide = partsOf(blur) == 4;
    const GroupSums sums = {from[0], from[pitch], isWide ? from[2 * pitch] : everyUInt(0),
                            isWide ? from[3 * pitch] : everyUInt(0)};
    return sums;
}

SATIN_LOCAL void storeSums(const CpuBlur* blur, GroupSums sums, SATIN_GLOBAL UInts* to, int pitch)
{
    to[0] = sums.weights;
    to[pitch] = sums.moments;
    if (partsOf(blur) == 4) {
        to[2 * pitch] = sums.coarseWeights;
        to[3 * pitch] = sums.coarseMoments;
    }
}

// From here on, a lane is a pixel, and the sums are those of its window at one level.
SATIN_LOCAL Ints meansAtEightBits(const CpuBlur* blur, Ints centres, GroupSums sums)
{
    if (partsOf(blur) == 2)
        return roundedNarrowMeans(centres, sums.moments - asUInts(centres - 128) * sums.weights, sums.weights,
                                  blur->weighsAlpha);
    WideSums wide = noWideSums();
    addWide(&wide.weights, sums.coarseWeights, 1 << COARSE_BITS);
    addWide(&wide.weights, sums.weights - (sums.coarseWeights << COARSE_BITS), 1);
    addWide(&wide.moments, sums.coarseMoments, 1 << COARSE_BITS);
    addWide(&wide.moments, sums.moments - (sums.coarseMoments << COARSE_BITS), 1);
    return roundedWideMeans(everyInt(128), &wide);
}

// As `withoutAlpha`. A sum is 255 * 16 times its coarse part, and a rest that fits 31 bits. The offset makes
// the division of that rest unsigned.
SATIN_LOCAL Ints dividedBy255(UInts sums, UInts coarse)
{
    const uint offset = 1u << 23;
    const UInts most = coarse << (COARSE_BITS - 8);
    return asInts(most + (sums - most * 255u + (127u + offset * 255u)) / 255u - offset);
}

SATIN_LOCAL SumsAtLevel sumsAtLevel(const CpuBlur* blur, GroupSums sums)
{
    const SumsAtLevel level = {
        blur->weighsAlpha ? dividedBy255(sums.weights, sums.coarseWeights) : asInts(sums.weights),
        blur->weighsAlpha ? dividedBy255(sums.moments, sums.coarseMoments) : asInts(sums.moments)};
    return level;
}

SATIN_VECTORS_END
