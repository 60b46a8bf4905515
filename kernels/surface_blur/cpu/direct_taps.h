#pragma once

// Exact direct sums of taps of either depth, a pair to each 32-bit lane.
//
// A sum of weights times 16-bit values passes 32 bits, and 64-bit lanes are slow. So the products are summed
// twice in 32-bit lanes: in full, wrapping around, and with only the value's high byte, which cannot wrap and
// tells how often the first sum has. A lane takes `tapsPerLane` before it must be flushed into 64 bits.
//
// A weight must fit a signed 16-bit lane, and the form says how it does:
//
//   DIRECT_NARROW     The values have 8 bits, and a window's moment times the slope fits a lane, so nothing
//                     is summed twice. A row's weights fit 16-bit lanes.
//   DIRECT_SLOPE_n    The peak fits 15 bits. Without alpha, the moment of one row of taps about the centre
//                     must also fit a lane. Then it is the rows' moments that are summed twice, not the
//                     taps'.
//   DIRECT_CLIPPED    The weight does not fit, but the distance less BIAS does. The lanes sum those of the
//                     taps within reach, and count them. The weight is linear in the distance, so its sums
//                     follow from these when the lanes are flushed.
//   DIRECT_UNCLIPPED  The same, where every value is within reach.

#include "kernels/surface_blur/cpu/layout.h"
#include "kernels/surface_blur/cpu/means.h"
#include "kernels/surface_blur/cpu/pairs.h"

SATIN_VECTORS_BEGIN

// The multiply-add takes signed numbers, so values are counted from the middle of their range.
SATIN_CONSTANT(BIAS, 32768);

SATIN_LOCAL bool sumsDistances(const CpuBlur* blur)
{
    return blur->form >= DIRECT_CLIPPED;
}

SATIN_LOCAL bool sumsAboutCentre(const CpuBlur* blur)
{
    return !sumsDistances(blur) && !blur->weighsAlpha;
}

// A tap adds up to 2^15 * 2^7 to a signed sum, and twice that for its alpha.
SATIN_LOCAL int tapsPerLane(const CpuBlur* blur)
{
    return blur->weighsAlpha ? 256 : 511;
}

// Values as they are compared with each other: less BIAS, or times the slope where they are narrow.
SATIN_LOCAL Shorts comparable(const CpuBlur* blur, Shorts values)
{
    return blur->form == DIRECT_NARROW ? values * (ushort)blur->slope : values ^ (ushort)BIAS;
}

// A vector of taps. Their factor is the value from the middle of its range, times alpha if that weighs.
SATIN_STRUCT(Taps)
{
    Shorts values;        // comparable
    Shorts alphas;        // or ones
    Shorts factors;       // the low 16 bits, signed
    Shorts coarseFactors; // `factors` divided by 256, rounded
    Shorts highFactors;   // the high 16 bits
};

SATIN_LOCAL Taps tapsOf(const CpuBlur* blur, Shorts values, Shorts alphas)
{
    Taps taps;
    taps.values = comparable(blur, values);
    taps.alphas = blur->weighsAlpha ? alphas : everyShort(1);
    taps.factors = (blur->form == DIRECT_NARROW ? values - (ushort)128 : taps.values) * taps.alphas;
    taps.coarseFactors = roundedProducts(taps.factors, everyShort(128));
    // The unsigned product's high half, less BIAS * alpha, and rounded so that the low half may be negative.
    const Shorts carry = (values * alphas) >> 15 & ~alphas;
    taps.highFactors = highProducts(values, alphas) - (alphas >> 1) + carry;
    return taps;
}

// Each part of a tap is summed times its weight or distance. With distances, the `reached` sums also take it
// times -1 if the tap is within reach.
SATIN_STRUCT(LaneSums)
{
    UInts alphas;
    UInts factors;
    UInts coarseFactors;
    UInts highFactors;
    UInts rowSums; // about the centre: the row's moments, or its pairs of weights where they are narrow
    UInts reachedAlphas;
    UInts reachedFactors;
    UInts reachedHighFactors;
};

SATIN_LOCAL LaneSums noLaneSums(void)
{
    const UInts zero = everyUInt(0);
    const LaneSums sums = {zero, zero, zero, zero, zero, zero, zero, zero};
    return sums;
}

// What `addTaps` takes to weigh the taps where `mask` is all ones, and to leave out those where it is zero.
SATIN_LOCAL Shorts limitsOf(const CpuBlur* blur, Shorts mask)
{
    if (blur->form == DIRECT_CLIPPED)
        return (mask & (ushort)(blur->peak / blur->slope + 1)) ^ (ushort)BIAS;
    return blur->form == DIRECT_UNCLIPPED ? mask : mask & (ushort)blur->peak;
}

// Subtracting the distance `slope` times, and stopping at zero, cannot overflow as a product would.
SATIN_LOCAL Shorts weightsOf(const CpuBlur* blur, Shorts differences, Shorts peaks)
{
    const Shorts distances = shortMagnitudes(differences);
    Shorts weights = subtractToZero(peaks, distances);
    if (blur->form >= DIRECT_SLOPE_2)
        weights = subtractToZero(weights, distances);
    if (blur->form == DIRECT_SLOPE_4)
        weights = subtractToZero(subtractToZero(weights, distances), distances);
    return weights;
}

// The distances less BIAS of the taps within reach, and zero for the others.
SATIN_LOCAL Shorts reachedDistances(const CpuBlur* blur, LaneSums* sums, const Taps* taps, Shorts centres,
                                    Shorts limits)
{
    // An unsigned maximum gives the greater value as it is, and a signed minimum the lesser less BIAS.
    const SignedShorts values = asSignedShorts(taps->values);
    const Shorts distances = greaterOf(taps->values ^ (ushort)BIAS, centres ^ (ushort)BIAS) -
                             asShorts(lesserOf(values, asSignedShorts(centres)));
    const Shorts reached =
        blur->form == DIRECT_CLIPPED ? asShorts(asSignedShorts(distances) < asSignedShorts(limits)) : limits;
    sums->reachedFactors += multiplyPairs(reached, taps->factors);
    if (blur->weighsAlpha) {
        sums->reachedAlphas += multiplyPairs(reached, taps->alphas);
        sums->reachedHighFactors += multiplyPairs(reached, taps->highFactors);
    } else {
        sums->reachedAlphas = asUInts(asShorts(sums->reachedAlphas) + reached);
    }
    return distances & reached;
}

// `centres` are comparable.
SATIN_LOCAL void addTaps(const CpuBlur* blur, LaneSums* sums, const Taps* taps, Shorts centres, Shorts limits)
{
    const bool isNarrow = blur->form == DIRECT_NARROW;
    const Shorts differences = isNarrow ? taps->values - centres : subtractSaturating(taps->values, centres);
    const Shorts multipliers = sumsDistances(blur) ? reachedDistances(blur, sums, taps, centres, limits)
                                                   : weightsOf(blur, differences, limits);
    if (sumsAboutCentre(blur) && isNarrow) {
        sums->rowSums += asUInts(multipliers);
        sums->factors += multiplyPairs(multipliers, differences);
        return;
    }
    sums->alphas += multiplyPairs(multipliers, taps->alphas);
    if (sumsAboutCentre(blur)) {
        sums->rowSums += multiplyPairs(multipliers, differences);
        return;
    }
    sums->factors += multiplyPairs(multipliers, taps->factors);
    if (!isNarrow)
        sums->coarseFactors += multiplyPairs(multipliers, taps->coarseFactors);
    if (!isNarrow && blur->weighsAlpha)
        sums->highFactors += multiplyPairs(multipliers, taps->highFactors);
}

SATIN_LOCAL void endRow(const CpuBlur* blur, LaneSums* sums)
{
    if (!sumsAboutCentre(blur))
        return;
    if (blur->form == DIRECT_NARROW) {
        sums->alphas += multiplyPairs(asShorts(sums->rowSums), everyShort(1));
    } else {
        sums->factors += sums->rowSums;
        sums->coarseFactors += asUInts(asInts(sums->rowSums) >> 8);
    }
    sums->rowSums = everyUInt(0);
}

// Minus the alphas of the taps within reach.
SATIN_LOCAL UInts reachedAlphasOf(const CpuBlur* blur, const LaneSums* sums)
{
    return blur->weighsAlpha ? sums->reachedAlphas
                             : multiplyPairs(asShorts(sums->reachedAlphas), everyShort(1));
}

// Moves the lanes' sums to the window's. Its moments are about the centre or about BIAS.
SATIN_LOCAL void flushLanes(const CpuBlur* blur, LaneSums* sums, WideSums* window)
{
    const Int64 factor = sumsDistances(blur) ? -blur->slope : 1;
    addWide(&window->weights, sums->alphas, factor);
    addWide(&window->moments, sums->factors - (sums->coarseFactors << 8), factor);
    addWide(&window->moments, sums->coarseFactors, factor * 256);
    addWide(&window->moments, sums->highFactors, factor * 65536);
    if (sumsDistances(blur)) {
        const Int64 weightAtBias = blur->peak - blur->slope * BIAS;
        addWide(&window->weights, reachedAlphasOf(blur, sums), -weightAtBias);
        addWide(&window->moments, sums->reachedFactors, -weightAtBias);
        addWide(&window->moments, sums->reachedHighFactors, -weightAtBias * 65536);
    }
    *sums = noLaneSums();
}

// Quicker than flushing, for narrow windows and for opaque ones whose taps all fit one lane. Their weights
// fit 30 bits, so the moments are needed only in their low 32 bits, beside a float estimate.
SATIN_LOCAL Ints meansOfLanes(const CpuBlur* blur, const LaneSums* sums, Ints centres)
{
    if (blur->form == DIRECT_NARROW) {
        const UInts moments = blur->weighsAlpha ? sums->factors - asUInts(centres - 128) * sums->alphas
                                                : asUInts(asInts(sums->factors) >> (blur->slope >> 1));
        return roundedNarrowMeans(centres, moments, sums->alphas, blur->weighsAlpha);
    }
    const Floats estimates = toFloats(asInts(sums->coarseFactors)) * 256.0f +
                             toFloats(asInts(sums->factors - (sums->coarseFactors << 8)));
    if (!sumsDistances(blur))
        return roundedMeans(centres, sums->factors, estimates, asInts(sums->alphas));

    const int weightAtBias = blur->peak - blur->slope * BIAS;
    const UInts weights =
        reachedAlphasOf(blur, sums) * (uint)-weightAtBias - sums->alphas * (uint)blur->slope;
    const UInts moments = sums->reachedFactors * (uint)-weightAtBias - sums->factors * (uint)blur->slope;
    // This estimate is a difference of large numbers, and may be some units off. The remainder is exact, and
    // a second division corrects it.
    const Ints rough = toInts(
        (toFloats(asInts(sums->reachedFactors)) * (float)-weightAtBias - estimates * (float)blur->slope) /
        toFloats(asInts(weights)));
    return roundedNarrowMeans(rough + BIAS, moments - asUInts(rough) * weights, weights, false);
}

SATIN_VECTORS_END
