#pragma once

// `Ints` lets one function serve the host and a GPU, which take one pixel at a time, and a CPU kernel, which
// takes eight. That kernel defines VECTOR_INTS before it includes anything. Comparisons, && and ?: work lane
// by lane in OpenCL C, but a true lane is -1 where a true scalar is 1: use the result only as a condition.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

#ifdef VECTOR_INTS

typedef int8 Ints;

#define SATIN_TO_INTS convert_int8
#define SATIN_TO_FLOATS convert_float8
#define SATIN_AS_INTS as_int8
#define SATIN_AS_UINTS as_uint8

#else

typedef int Ints; // NOLINT(modernize-use-using): OpenCL C reads this too.

#define SATIN_TO_INTS (int)
#define SATIN_TO_FLOATS (float)
#define SATIN_AS_INTS (int)
#define SATIN_AS_UINTS (uint)

#endif

SATIN_FUNCTION Ints magnitudeOf(Ints number)
{
    return SATIN_AS_INTS(abs(number));
}

// floor(numerator * 2^bits / denominator), which must lie within 2^19 of zero. A denominator of zero counts
// as one. The float quotient rounds to the floor or to one more on any device, and the sign of the exact
// remainder tells which.
SATIN_FUNCTION Ints fixedPointQuotient(Ints numerator, int bits, Ints denominator)
{
    // Conversion truncates towards zero, so the quotient is made positive first.
    const int offset = 1 << 20;
    denominator = max(denominator, (Ints)1);
    const Ints nearest =
        SATIN_TO_INTS(SATIN_TO_FLOATS(numerator) * (float)(1 << bits) / SATIN_TO_FLOATS(denominator) +
                      ((float)offset + 0.5f)) -
        offset;
    const Ints remainder = SATIN_AS_INTS((SATIN_AS_UINTS(numerator) << bits) -
                                         SATIN_AS_UINTS(nearest) * SATIN_AS_UINTS(denominator));
    return nearest + (remainder >> 31);
}

SATIN_SHARED_END
