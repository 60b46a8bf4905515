#pragma once

// `Lanes`: a few floats that are computed side by side, in C++ and in OpenCL C. A GPU's work-item has one
// lane, and a CPU's a whole vector. No result depends on how many there are.
//
// Floats give the same bits on every device under three rules:
//
// - Only add, subtract, multiply and compare. OpenCL rounds those correctly, but not division or roots.
// - A product is rounded before it is added. The pragma below says so, and C++ needs -ffp-contract=off.
// - Every sum has one fixed order.
//
// A device may flush denormals to zero. They are some thirty orders of magnitude below a sample's last bit.

#include "kernels/common/shared.h"

// SATIN_SHIFTED_IN(before, lanes, count) moves `lanes` up by a constant count, and fills in from the top of
// `before`.
#define SATIN_EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7

#ifdef __cplusplus

#include <bit>
#include <cstring>

SATIN_SHARED_BEGIN

SATIN_CONSTANT(FLOAT_LANES, 8);
using Lanes [[gnu::vector_size(FLOAT_LANES * sizeof(float))]] = float;
using IntLanes [[gnu::vector_size(FLOAT_LANES * sizeof(int))]] = int;

SATIN_FUNCTION Lanes inEveryLane(float value)
{
    return Lanes{} + value;
}

SATIN_FUNCTION Lanes loadLanes(const float* from)
{
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

SATIN_FUNCTION void storeLanes(Lanes lanes, float* to)
{
    std::memcpy(to, &lanes, sizeof lanes);
}

SATIN_SHARED_END

#define SATIN_SHIFTED_IN(before, lanes, count)                                                               \
    __builtin_shufflevector(before, lanes, SATIN_EIGHT_FROM(8 - (count)))
#define SATIN_LANE_NUMBERS (Lanes{SATIN_EIGHT_FROM(0.0f)})
#define SATIN_PREFETCH(address) __builtin_prefetch(address)
#define SATIN_BITS_OF(lanes) std::bit_cast<IntLanes>(lanes)
#define SATIN_LANES_OF(bits) std::bit_cast<Lanes>(bits)

#else

#pragma OPENCL FP_CONTRACT OFF

// A program for a GPU defines FLOAT_LANES as 1 before it includes this.
#ifndef FLOAT_LANES
#ifdef __AVX512F__
#define FLOAT_LANES 16
#else
#define FLOAT_LANES 8
#endif
#endif

#if FLOAT_LANES == 1
typedef float Lanes;
#define SATIN_LANE_NUMBERS 0.0f
#define loadLanes(from) (*(from))
#define storeLanes(lanes, to) (*(to) = (lanes))
#define SATIN_BITS_OF as_int
#define SATIN_LANES_OF as_float
#elif FLOAT_LANES == 8
typedef float8 Lanes;
#define SATIN_LANE_NUMBERS (Lanes)(SATIN_EIGHT_FROM(0.0f))
#define loadLanes(from) vload8(0, from)
#define storeLanes(lanes, to) vstore8(lanes, 0, to)
#define SATIN_SHIFTED_IN(before, lanes, count) shuffle2(before, lanes, (uint8)(SATIN_EIGHT_FROM(8 - (count))))
#define SATIN_BITS_OF as_int8
#define SATIN_LANES_OF as_float8
#else
typedef float16 Lanes;
#define SATIN_LANE_NUMBERS (Lanes)(SATIN_EIGHT_FROM(0.0f), SATIN_EIGHT_FROM(8.0f))
#define loadLanes(from) vload16(0, from)
#define storeLanes(lanes, to) vstore16(lanes, 0, to)
#define SATIN_SHIFTED_IN(before, lanes, count)                                                               \
    shuffle2(before, lanes, (uint16)(SATIN_EIGHT_FROM(16 - (count)), SATIN_EIGHT_FROM(24 - (count))))
#define SATIN_BITS_OF as_int16
#define SATIN_LANES_OF as_float16
#endif

#if defined(__clang__) && defined(__x86_64__)
#define SATIN_PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define SATIN_PREFETCH(address) prefetch(address, 1)
#endif

#define inEveryLane(value) ((Lanes)(value))

#endif

SATIN_SHARED_BEGIN

SATIN_FUNCTION Lanes clampLanes(Lanes lanes, float low, float high)
{
    const Lanes raised = lanes > low ? lanes : inEveryLane(low);
    return raised < high ? raised : inEveryLane(high);
}

// 1 / x for a positive x, to within 7 parts in a million. Negating the exponent's bits gives a guess
// within 5.1%, and each of Newton's steps squares the relative error.
SATIN_FUNCTION Lanes reciprocal(Lanes x)
{
    const Lanes guess = SATIN_LANES_OF(0x7EF311C7 - SATIN_BITS_OF(x));
    const Lanes better = guess * (2.0f - x * guess);
    return better * (2.0f - x * better);
}

SATIN_SHARED_END
