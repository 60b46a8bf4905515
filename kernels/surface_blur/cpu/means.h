#pragma once

// `base + moment / weight` in each lane, to nearest with ties to even. A float quotient only names the two
// integers between which the mean lies, or just under the lower. The exact remainder chooses, so no device's
// rounding changes a result. Under a transparent pixel the weight may be zero, and the result means nothing.

#include "kernels/common/vectors.h"

SATIN_VECTORS_BEGIN

// Conversion truncates towards zero, so a quotient is made positive first.
SATIN_CONSTANT(QUOTIENT_OFFSET, 65536);

SATIN_LOCAL Ints offsetQuotients(Floats moments, Floats weights)
{
    return toInts(moments / weights + ((float)QUOTIENT_OFFSET + 0.25f));
}

// The weights are positive and below 2^30. `moments` need only be right in their low 32 bits, beside
// `estimates` of them.
SATIN_LOCAL Ints roundedMeans(Ints base, UInts moments, Floats estimates, Ints weights)
{
    const Ints quotients = offsetQuotients(estimates, toFloats(weights)) - QUOTIENT_OFFSET;
    const Ints lower = base + quotients;
    const Ints remainders = asInts(moments - asUInts(quotients) * asUInts(weights));
    // The shift gives -1 where the remainder is over half the weight, or half of it and the lower is odd.
    return lower - ((weights - remainders - remainders - (lower & 1)) >> 31);
}

// Where the moments fit 32 bits.
SATIN_LOCAL Ints roundedNarrowMeans(Ints base, UInts moments, UInts weights, bool mayWeighNothing)
{
    const Ints divisors = asInts(weights) - (mayWeighNothing ? asInts(weights) == 0 : everyInt(0));
    return roundedMeans(base, moments, toFloats(asInts(moments)), divisors);
}

// A 64-bit number for each 32-bit lane. Widening the even and the odd ones apart takes no shuffle.
SATIN_STRUCT(WideLanes)
{
    Longs even;
    Longs odd;
};

// Adds signed lanes, times a factor.
SATIN_LOCAL void addWide(WideLanes* sums, UInts lanes, Int64 factor)
{
    sums->even += (asLongs(asULongs(lanes) << 32) >> 32) * factor;
    sums->odd += (asLongs(lanes) >> 32) * factor;
}

// The 32 bits from `lowestBit` on.
SATIN_LOCAL Ints narrowedLanes(WideLanes lanes, int lowestBit)
{
    return asInts(((asULongs(lanes.even) >> lowestBit) & 0xFFFFFFFFu) |
                  (asULongs(lanes.odd) >> lowestBit << 32));
}

// Few CPUs convert a vector of 64-bit integers, so this takes them in two parts. They must fit 55 bits.
SATIN_LOCAL Floats wideFloats(WideLanes lanes)
{
    return toFloats(narrowedLanes(lanes, 24)) * 0x1p24f + toFloats(narrowedLanes(lanes, 0) & 0xFFFFFF);
}

SATIN_STRUCT(WideSums)
{
    WideLanes weights;
    WideLanes moments;
};

SATIN_LOCAL WideSums noWideSums(void)
{
    const Longs zero = asLongs(everyInt(0));
    const WideSums sums = {{zero, zero}, {zero, zero}};
    return sums;
}

// Negative where the mean rounds up, as in `roundedMeans`. `quotients` and `odd` are in the low halves.
SATIN_LOCAL Longs roomBelowHalf(Longs weights, Longs moments, ULongs quotients, ULongs odd)
{
    const Longs remainders = moments + weights * QUOTIENT_OFFSET - weights * asLongs(quotients & 0xFFFFFFFFu);
    return weights - remainders - remainders - asLongs(odd & 1u);
}

SATIN_LOCAL Ints roundedWideMeans(Ints base, const WideSums* sums)
{
    const Floats weights = wideFloats(sums->weights);
    const Ints quotients = offsetQuotients(wideFloats(sums->moments), weights - toFloats(weights == 0.0f));
    const Ints lower = base + quotients - QUOTIENT_OFFSET;
    const WideLanes room = {
        roomBelowHalf(sums->weights.even, sums->moments.even, asULongs(quotients), asULongs(lower)),
        roomBelowHalf(sums->weights.odd, sums->moments.odd, asULongs(quotients) >> 32,
                      asULongs(lower) >> 32)};
    return lower - (narrowedLanes(room, 32) >> 31);
}

SATIN_VECTORS_END
