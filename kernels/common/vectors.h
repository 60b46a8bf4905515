#pragma once

// Vectors of integers that are as wide as a CPU's registers, in C++ and in OpenCL C. They have the operators
// of both languages. No result may depend on their width, which is 16, 32 or 64 bytes.
//
// A header that uses them opens with SATIN_VECTORS_BEGIN. C++ compiles it once for each set of instructions,
// so each source file gets its own types and functions. Lanes are in little-endian order.

#include "kernels/common/shared.h"

#if defined(__cplusplus) || (defined(__clang__) && !PORTABLE)
#define VECTOR_EXTENSIONS 1
#else
#define VECTOR_EXTENSIONS 0
#endif

#if VECTOR_EXTENSIONS && defined(__AVX512BW__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__) || !defined(__cplusplus)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

#ifdef __cplusplus
#include <utility>
#define SATIN_VECTORS_BEGIN                                                                                  \
    namespace satin::kernels {                                                                               \
    namespace {
#define SATIN_VECTORS_END                                                                                    \
    }                                                                                                        \
    }
#define SATIN_VECTOR(Name, Lane, Plain) typedef Lane Name __attribute__((vector_size(VECTOR_BYTES)))
#define SATIN_AS(Vector, Plain, bits) ((Vector)(bits))
#define SATIN_CONVERT(Vector, Plain, lanes) __builtin_convertvector(lanes, Vector)
#define SATIN_EVERY_LANE(Vector, value) ((value) + Vector{}) // NOLINT(*-macro-parentheses)
#else
#define SATIN_VECTORS_BEGIN
#define SATIN_VECTORS_END
#define SATIN_EVERY_LANE(Vector, value) ((Vector)(value))
#if VECTOR_EXTENSIONS
#define SATIN_VECTOR(Name, Lane, Plain)                                                                      \
    typedef Lane Name __attribute__((ext_vector_type(VECTOR_BYTES / sizeof(Lane))))
#define SATIN_AS(Vector, Plain, bits) __builtin_astype(bits, Vector)
#define SATIN_CONVERT(Vector, Plain, lanes) __builtin_convertvector(lanes, Vector)
#else
#define SATIN_VECTOR(Name, Lane, Plain) typedef Plain Name
#define SATIN_AS(Vector, Plain, bits) as_##Plain(bits)
#define SATIN_CONVERT(Vector, Plain, lanes) convert_##Plain(lanes)
#endif
#endif

// Lane by lane. OpenCL's own functions stop at 16 lanes.
#if defined(__cplusplus) || VECTOR_BYTES == 64
#define lesserOf(a, b) ((a) < (b) ? (a) : (b))
#define greaterOf(a, b) ((a) > (b) ? (a) : (b))
#define magnitudeOf(ints) greaterOf(ints, -(ints))
#else
#define lesserOf min
#define greaterOf max
#define magnitudeOf(ints) asInts(abs(ints))
#endif

// The same bits as another type.
#define asShorts(bits) SATIN_AS(Shorts, ushort16, bits)
#define asSignedShorts(bits) SATIN_AS(SignedShorts, short16, bits)
#define asInts(bits) SATIN_AS(Ints, int8, bits)
#define asUInts(bits) SATIN_AS(UInts, uint8, bits)
#define asLongs(bits) SATIN_AS(Longs, long4, bits)
#define asULongs(bits) SATIN_AS(ULongs, ulong4, bits)
// The same numbers as another type. Floats are truncated.
#define toInts(floats) SATIN_CONVERT(Ints, int8, floats)
#define toFloats(ints) SATIN_CONVERT(Floats, float8, ints)

SATIN_VECTORS_BEGIN

SATIN_CONSTANT(SHORT_LANES, VECTOR_BYTES / 2);
SATIN_CONSTANT(INT_LANES, VECTOR_BYTES / 4);
SATIN_CONSTANT(LONG_LANES, VECTOR_BYTES / 8);

// `Shorts` wrap around, so they also hold signed numbers. Each function says how it takes them.
SATIN_VECTOR(Shorts, ushort, ushort16);
SATIN_VECTOR(SignedShorts, short, short16);
SATIN_VECTOR(Ints, int, int8);
SATIN_VECTOR(UInts, uint, uint8);
SATIN_VECTOR(Longs, Int64, long4);
SATIN_VECTOR(ULongs, UInt64, ulong4);
SATIN_VECTOR(Floats, float, float8);

SATIN_LOCAL Shorts everyShort(int value)
{
    return SATIN_EVERY_LANE(Shorts, (ushort)value);
}

SATIN_LOCAL Ints everyInt(int value)
{
    return SATIN_EVERY_LANE(Ints, value);
}

SATIN_LOCAL UInts everyUInt(uint value)
{
    return SATIN_EVERY_LANE(UInts, value);
}

SATIN_LOCAL Ints laneNumbers(void)
{
    Ints numbers = everyInt(0);
    SATIN_UNROLL
    for (int lane = 0; lane < INT_LANES; ++lane)
        ((int*)&numbers)[lane] = lane;
    return numbers;
}

// The bits that are set in any lane.
SATIN_LOCAL uint bitsInAnyLane(UInts lanes)
{
    const ULongs words = asULongs(lanes);
    UInt64 bits = 0;
    SATIN_UNROLL
    for (int lane = 0; lane < LONG_LANES; ++lane)
        bits |= ((const UInt64*)&words)[lane];
    return (uint)(bits | bits >> 32);
}

// The place of a bit that is set. There must be one.
SATIN_LOCAL int highestBitOf(uint bits)
{
#ifdef __cplusplus
    return 31 - __builtin_clz(bits);
#else
    return 31 - (int)clz(bits);
#endif
}

SATIN_LOCAL int lowestBitOf(uint bits)
{
    return highestBitOf(bits & -bits);
}

// The lanes 0, 2, 4 and so on of two vectors in a row, or with `odd` the others.
SATIN_LOCAL UInts everyOtherLane(UInts first, UInts second, bool odd)
{
#ifdef __cplusplus
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>)
    {
        return odd ? __builtin_shufflevector(first, second, (2 * Lane + 1)...)
                   : __builtin_shufflevector(first, second, (2 * Lane)...);
    }
    (std::make_integer_sequence<int, INT_LANES>());
#else
    return odd ? (UInts)(first.odd, second.odd) : (UInts)(first.even, second.even);
#endif
}

// Loads and stores at any sample's address. The widened and the narrowed take INT_LANES samples of a depth.
// Some drivers build vloadn and vstoren from single elements.
#if VECTOR_EXTENSIONS

#define SATIN_UNALIGNED(Name, Lane)                                                                          \
    typedef Lane Name __attribute__((vector_size(INT_LANES * sizeof(Lane)), aligned(1), may_alias))
SATIN_UNALIGNED(LooseBytes, uchar);
SATIN_UNALIGNED(LooseShorts, ushort);
SATIN_UNALIGNED(LooseUInts, uint);

SATIN_LOCAL UInts loadVector(SATIN_GLOBAL const void* from)
{
    return asUInts(*(SATIN_GLOBAL const LooseUInts*)from);
}

SATIN_LOCAL void storeVector(UInts bits, SATIN_GLOBAL void* to)
{
    *(SATIN_GLOBAL LooseUInts*)to = __builtin_convertvector(bits, LooseUInts);
}

SATIN_LOCAL Ints loadWidened(int depth, SATIN_GLOBAL const void* from)
{
#if defined(__AVX2__) && !defined(__clang__)
    // GCC converts such a vector in four pieces.
    Ints widened;
    if (depth == 8)
        __asm__("vpmovzxbd %1, %0" : "=v"(widened) : "m"(*(const LooseBytes*)from));
    else
        __asm__("vpmovzxwd %1, %0" : "=v"(widened) : "m"(*(const LooseShorts*)from));
    return widened;
#else
    return depth == 8 ? __builtin_convertvector(*(SATIN_GLOBAL const LooseBytes*)from, Ints)
                      : __builtin_convertvector(*(SATIN_GLOBAL const LooseShorts*)from, Ints);
#endif
}

SATIN_LOCAL void storeNarrowed(int depth, Ints samples, SATIN_GLOBAL void* to)
{
    const LooseShorts shorts = __builtin_convertvector(samples, LooseShorts);
    if (depth == 8)
        *(SATIN_GLOBAL LooseBytes*)to = __builtin_convertvector(shorts, LooseBytes);
    else
        *(SATIN_GLOBAL LooseShorts*)to = shorts;
}

#else

SATIN_LOCAL UInts loadVector(global const void* from)
{
    return (uint8)(as_uint4(vload16(0, (global const uchar*)from)),
                   as_uint4(vload16(1, (global const uchar*)from)));
}

SATIN_LOCAL void storeVector(UInts bits, global void* to)
{
    vstore16(as_uchar16(bits.lo), 0, (global uchar*)to);
    vstore16(as_uchar16(bits.hi), 1, (global uchar*)to);
}

SATIN_LOCAL Ints loadWidened(int depth, global const void* from)
{
    return depth == 8 ? convert_int8(vload8(0, (global const uchar*)from))
                      : convert_int8(vload8(0, (global const ushort*)from));
}

SATIN_LOCAL void storeNarrowed(int depth, Ints samples, global void* to)
{
    if (depth == 8)
        vstore8(convert_uchar8(samples), 0, (global uchar*)to);
    else
        vstore8(convert_ushort8(samples), 0, (global ushort*)to);
}

#endif

SATIN_VECTORS_END
