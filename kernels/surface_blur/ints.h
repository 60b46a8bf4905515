#pragma once

// `Ints` lets one function serve a GPU, which takes one pixel at a time, and a CPU, which takes a vector of
// them. Comparisons and ?: work lane by lane, but a true lane is -1 where a true scalar is 1: use the result
// only as a condition.

#if defined(__cplusplus) || defined(CPU_FORM)
#include "kernels/common/vectors.h"
#else
#include "kernels/common/shared.h"

typedef int Ints;

#define SATIN_VECTORS_BEGIN
#define SATIN_VECTORS_END
#define lesserOf min
#define greaterOf max
#define magnitudeOf(number) (int)abs(number)
#define everyInt (int)
#define toInts (int)
#define toFloats (float)
#define asInts (int)
#define asUInts (uint)
#endif

SATIN_VECTORS_BEGIN

// floor(numerator * 2^bits / denominator), which must lie within 2^19 of zero. A denominator of zero counts
// as one. The float quotient rounds to the floor or to one more on any device, and the sign of the exact
// remainder tells which.
SATIN_LOCAL Ints fixedPointQuotient(Ints numerator, int bits, Ints denominator)
{
    // Conversion truncates towards zero, so the quotient is made positive first.
    const int offset = 1 << 20;
    denominator = greaterOf(denominator, everyInt(1));
    const Ints nearest =
        toInts(toFloats(numerator) * (float)(1 << bits) / toFloats(denominator) + ((float)offset + 0.5f)) -
        offset;
    const Ints remainder = asInts((asUInts(numerator) << bits) - asUInts(nearest) * asUInts(denominator));
    return nearest + (remainder >> 31);
}

SATIN_VECTORS_END
