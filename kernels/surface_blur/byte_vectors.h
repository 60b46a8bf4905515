#pragma once

// The vectors of the byte kernels, in C++ and in OpenCL C, and the arithmetic of their taps. A `short16`
// often stands for sixteen pairs of bytes.

#include "kernels/common/shared.h"

#ifdef __cplusplus
#include <cstring>
#ifdef __AVX2__
#include <immintrin.h>
#endif
#endif

SATIN_SHARED_BEGIN

#ifdef __cplusplus

using short16 [[gnu::vector_size(32)]] = short;
using int8 [[gnu::vector_size(32)]] = int;
using uint8 [[gnu::vector_size(32)]] = uint;
using ulong4 [[gnu::vector_size(32)]] = UInt64;
using float8 [[gnu::vector_size(32)]] = float;

#define SATIN_AS(Vector, bits) ((Vector)(bits))
#define SATIN_CONVERT(Vector, lanes) __builtin_convertvector(lanes, Vector)
#define SATIN_EVERY_LANE(Vector, value) ((value) + Vector{}) // NOLINT(*-macro-parentheses)

SATIN_LOCAL short16 loadBytes(const uchar* from)
{
    short16 bytes;
    std::memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

SATIN_LOCAL void storeBytes(uint8 bytes, uchar* to)
{
    std::memcpy(to, &bytes, sizeof bytes);
}

#else

#include "kernels/common/vectors_cpu.clh"

#define SATIN_AS(Vector, bits) as_##Vector(bits)
#define SATIN_CONVERT(Vector, lanes) convert_##Vector(lanes)
#define SATIN_EVERY_LANE(Vector, value) ((Vector)(value))

SATIN_LOCAL short16 loadBytes(global const uchar* from)
{
    return as_short16((uint8)(as_uint4(load_Sample16(from)), as_uint4(load_Sample16(from + 16))));
}

SATIN_LOCAL void storeBytes(uint8 bytes, global uchar* to)
{
    store_Sample16(as_uchar16(bytes.lo), to);
    store_Sample16(as_uchar16(bytes.hi), to + 16);
}

#endif

// Every byte less 128, as a signed byte.
SATIN_LOCAL short16 loadSignedBytes(SATIN_GLOBAL const uchar* from)
{
    return SATIN_AS(short16, SATIN_AS(uint8, loadBytes(from)) ^ 0x80808080u);
}

// The 16-bit lanes 0, 2, 4 and so on, with their signs.
SATIN_LOCAL int8 evenShorts(short16 lanes)
{
    return SATIN_AS(int8, SATIN_AS(uint8, lanes) << 16) >> 16;
}

SATIN_LOCAL int8 oddShorts(short16 lanes)
{
    return SATIN_AS(int8, lanes) >> 16;
}

// The weights of sixteen pixels' taps, and their moments about the centre.
SATIN_STRUCT(ShortSums)
{
    short16 weights;
    short16 moments;
};

    // `addTapPairs` adds two taps to each of the sums. Taps and centres are signed bytes, and peaks unsigned
    // ones. A tap whose peak is zero counts for nothing.

#if defined(__AVX2__) && (defined(__cplusplus) || (__clang_major__ >= 15 && !PORTABLE))

#ifdef __cplusplus
using SignedBytes = __m256i;
using UnsignedBytes = __m256i;
#define SATIN_SUBTRACT_SIGNED _mm256_subs_epi8
#define SATIN_SUBTRACT_UNSIGNED _mm256_subs_epu8
#define SATIN_MAGNITUDES _mm256_abs_epi8
#define SATIN_DOT_PRODUCTS _mm256_maddubs_epi16
#else
typedef char SignedBytes __attribute__((vector_size(32)));
typedef uchar UnsignedBytes __attribute__((vector_size(32)));
#define SATIN_SUBTRACT_SIGNED __builtin_elementwise_sub_sat
#define SATIN_SUBTRACT_UNSIGNED __builtin_elementwise_sub_sat
#define SATIN_MAGNITUDES __builtin_elementwise_abs
#define SATIN_DOT_PRODUCTS __builtin_ia32_pmaddubsw256
#endif

// At a slope of 2, this is eight instructions for 32 taps. Both subtractions saturate: the first only out of
// reach, and the second to make the weight zero there.
SATIN_LOCAL void addTapPairs(ShortSums* sums, short16 taps, short16 centres, short16 peaks, int slope)
{
    const SignedBytes differences = SATIN_SUBTRACT_SIGNED((SignedBytes)taps, (SignedBytes)centres);
    const UnsignedBytes distances = (UnsignedBytes)SATIN_MAGNITUDES(differences);
    UnsignedBytes weights = (UnsignedBytes)peaks;
    SATIN_UNROLL
    for (int step = 0; step < slope; ++step)
        weights = SATIN_SUBTRACT_UNSIGNED(weights, distances);
    const short16 ones = SATIN_EVERY_LANE(short16, (short)0x0101);
    sums->weights += SATIN_AS(short16, SATIN_DOT_PRODUCTS((SignedBytes)weights, (SignedBytes)ones));
    sums->moments += SATIN_AS(short16, SATIN_DOT_PRODUCTS((SignedBytes)weights, differences));
}

#else

// Signs take the place of comparisons, which GCC takes lane by lane in a vector that is wider than the CPU's.
SATIN_LOCAL void addTaps(ShortSums* sums, short16 differences, short16 peaks, int slope)
{
    const short16 negatives = differences & (differences >> 15);
    const short16 unclamped = peaks - (differences - negatives - negatives) * (short)slope;
    const short16 weights = unclamped & ~(unclamped >> 15);
    sums->weights += weights;
    sums->moments += weights * differences;
}

SATIN_LOCAL short16 firstBytes(short16 pairs)
{
    return SATIN_AS(short16, SATIN_AS(uint8, pairs) << 8) >> 8;
}

SATIN_LOCAL void addTapPairs(ShortSums* sums, short16 taps, short16 centres, short16 peaks, int slope)
{
    addTaps(sums, firstBytes(taps) - (centres >> 8), peaks & (short)0xFF, slope);
    addTaps(sums, (taps >> 8) - (centres >> 8), (peaks >> 8) & (short)0xFF, slope);
}

#endif

SATIN_SHARED_END
