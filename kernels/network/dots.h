#pragma once

// Dot products of four unsigned bytes and four signed ones, by the best instruction that the compiler's
// target has. All give the same sums. Each target also gets the block that fills its registers:
//
//     DOT_LANES    the neighbouring places in a vector of `Words`
//     BLOCK_ROWS   rows of such vectors
//     BLOCK_QUADS  quads of sums for each
//
// For a GPU the host defines GPU_ROWS and GPU_QUADS, and NVIDIA_PTX. For a CPU it defines VNNI_LANES, since a
// driver's compiler takes a processor that is newer than itself for an old one.

#include "kernels/common/shared.h"

#if !defined(VNNI_LANES) || (defined(PORTABLE) && PORTABLE)
#undef VNNI_LANES
#define VNNI_LANES 0
#endif

#if defined(GPU_QUADS)
#define DOT_LANES 1
#define BLOCK_ROWS GPU_ROWS
#define BLOCK_QUADS GPU_QUADS
#elif defined(__AVX512F__) && VNNI_LANES == 16
#define DOT_LANES 16
#define BLOCK_ROWS 3
#define BLOCK_QUADS 2
#elif defined(__AVX2__) && VNNI_LANES == 8
#define DOT_LANES 8
#define BLOCK_ROWS 3
#define BLOCK_QUADS 1
#elif defined(__AVX2__) && !PORTABLE
#define DOT_LANES 8
#define BLOCK_ROWS 2
#define BLOCK_QUADS 1
#define SHORT_SUMS 1
#define AVX2_SHORTS 1
#elif defined(__ARM_FEATURE_DOTPROD) && defined(__cplusplus)
#define DOT_LANES 4
#define BLOCK_ROWS 3
#define BLOCK_QUADS 2
#define SIGNED_BYTES 1
#else
#define DOT_LANES 4
#define BLOCK_ROWS 2
#define BLOCK_QUADS 1
#define SHORT_SUMS 1
#endif

#if DOT_LANES == 1 && !PORTABLE && defined(__has_builtin)
#if __has_builtin(__builtin_amdgcn_sdot4) && defined(__AMDGCN__) && __clang_major__ >= 16
#define SIGNED_BYTES 1
#endif
#endif

// The instruction takes signed bytes. So each counts 128 less, and a sum starts at QUAD_MIDDLE_SUMS.
#ifndef SIGNED_BYTES
#define SIGNED_BYTES 0
#endif
// `addDots` keeps two sums of 16 bits in each word. The weights' limits allow that for all the taps of one
// plane, after which `widenedDots` must take them.
#ifndef SHORT_SUMS
#define SHORT_SUMS 0
#endif

#ifdef __cplusplus
#include <cstring>
#ifdef __AVX2__
#include <immintrin.h>
#elif SIGNED_BYTES
#include <arm_neon.h>
#endif
#endif

SATIN_SHARED_BEGIN

#ifdef __cplusplus

using Words [[gnu::vector_size(4 * DOT_LANES)]] = int;
using UnsignedWords [[gnu::vector_size(4 * DOT_LANES)]] = uint;
using Halves [[gnu::vector_size(4 * DOT_LANES)]] = short;
using UnsignedHalves [[gnu::vector_size(4 * DOT_LANES)]] = ushort;
#define AS_VECTOR(Vector, bits) ((Vector)(bits))
#define EVERY_WORD(value) ((value) + Words{})

SATIN_LOCAL Words loadWords(const int* from)
{
    Words words;
    std::memcpy(&words, from, sizeof words);
    return words;
}

SATIN_LOCAL void storeWords(Words words, int* to)
{
    std::memcpy(to, &words, sizeof words);
}

// It reads one word beyond the last that it takes.
SATIN_LOCAL Words loadEveryOther(const int* from)
{
#if DOT_LANES == 16
    return __builtin_shufflevector(loadWords(from), loadWords(from + 16), 0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
                                   20, 22, 24, 26, 28, 30);
#elif DOT_LANES == 8
    return __builtin_shufflevector(loadWords(from), loadWords(from + 8), 0, 2, 4, 6, 8, 10, 12, 14);
#else
    return __builtin_shufflevector(loadWords(from), loadWords(from + 4), 0, 2, 4, 6);
#endif
}

SATIN_LOCAL void storeEveryOther(Words words, int* to)
{
    SATIN_UNROLL
    for (int lane = 0; lane < DOT_LANES; ++lane)
        to[2 * lane] = words[lane];
}

#else

#define JOINED(first, second) first##second
#define OF_WIDTH(name, width) JOINED(name, width)
#define AS_VECTOR(Vector, bits) as##Vector(bits)
#define EVERY_WORD(value) ((Words)(value))

#if DOT_LANES == 1
typedef int Words;
#define asWords as_int
#define asUnsignedWords as_uint
#define loadWords(from) (*(from))
#define storeWords(words, to) (*(to) = (words))
#define loadEveryOther loadWords
#define storeEveryOther storeWords
#else
typedef OF_WIDTH(int, DOT_LANES) Words;
#define asWords OF_WIDTH(as_int, DOT_LANES)
#define asUnsignedWords OF_WIDTH(as_uint, DOT_LANES)
#if DOT_LANES == 8
#define asHalves as_short16
#else
typedef ushort8 UnsignedHalves;
#define asHalves as_short8
#define asUnsignedHalves as_ushort8
#endif

#if defined(__clang__) && !PORTABLE
// PoCL's vload takes a vector word by word.
typedef Words UnalignedWords __attribute__((aligned(4)));
#define loadWords(from) (*(global const UnalignedWords*)(from))
#define storeWords(words, to) (*(global UnalignedWords*)(to) = (words))
#else
#define loadWords(from) OF_WIDTH(vload, DOT_LANES)(0, from)
#define storeWords(words, to) OF_WIDTH(vstore, DOT_LANES)(words, 0, to)
#endif

SATIN_LOCAL Words loadEveryOther(global const int* from)
{
    return (Words)(loadWords(from).even, loadWords(from + DOT_LANES).even);
}

SATIN_LOCAL void storeEveryOther(Words words, global int* to)
{
    union {
        Words vector;
        int lanes[DOT_LANES];
    } parts = {words};
    SATIN_UNROLL
    for (int lane = 0; lane < DOT_LANES; ++lane)
        to[2 * lane] = parts.lanes[lane];
}
#endif

#endif

// On AMD's processors a broadcast of floats is only a load, and one of integers also takes a vector unit.
#if defined(AVX2_SHORTS) && defined(__cplusplus)
#define inEveryFloat(word) _mm256_set1_ps(__builtin_bit_cast(float, word))
#else
#define inEveryFloat(word) (float8)(as_float(word))
#endif

SATIN_LOCAL Words addDots(Words sums, Words bytes, int weights)
{
#if DOT_LANES == 1 && NVIDIA_PTX
    __asm__("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sums) : "r"(bytes), "r"(weights));
    return sums;
#elif DOT_LANES == 1 && SIGNED_BYTES
    return __builtin_amdgcn_sdot4(bytes ^ (int)0x80808080, weights, sums, false);
#elif DOT_LANES == 1
    // Intel's compiler knows this for one instruction.
    const int4 products = convert_int4(as_uchar4(bytes)) * convert_int4(as_char4(weights));
    return sums + products.x + products.y + products.z + products.w;
#elif SIGNED_BYTES
    return (Words)vdotq_s32((int32x4_t)sums, (int8x16_t)(bytes ^ (int)0x80808080),
                            (int8x16_t)EVERY_WORD(weights));
#elif DOT_LANES == 16 && defined(__cplusplus)
    return (Words)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)bytes, _mm512_set1_epi32(weights));
#elif DOT_LANES == 16
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(bytes), "v"(EVERY_WORD(weights)));
    return sums;
#elif !SHORT_SUMS && defined(__cplusplus)
    return (Words)_mm256_dpbusd_avx_epi32((__m256i)sums, (__m256i)bytes, _mm256_set1_epi32(weights));
#elif !SHORT_SUMS
    __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(bytes), "x"(EVERY_WORD(weights)));
    return sums;
#elif defined(AVX2_SHORTS)
    // As one piece, or compilers put off the additions until the products no longer fit in the registers.
    Words products = bytes;
    __asm__("vpmaddubsw %3, %2, %1\n\tvpaddw %1, %0, %0"
            : "+x"(sums), "=&x"(products)
            : "x"(bytes), "x"(inEveryFloat(weights)));
    return sums;
#else
    // Unsigned, so that products may wrap. The sums come out right, since they fit.
    const UnsignedHalves pairs = AS_VECTOR(UnsignedHalves, bytes);
    const UnsignedHalves both = AS_VECTOR(UnsignedHalves, EVERY_WORD(weights));
    const UnsignedHalves first = AS_VECTOR(UnsignedHalves, AS_VECTOR(Halves, both << 8) >> 8);
    const UnsignedHalves second = AS_VECTOR(UnsignedHalves, AS_VECTOR(Halves, both) >> 8);
    return AS_VECTOR(Words, AS_VECTOR(UnsignedHalves, sums) + (pairs & (ushort)0xff) * first +
                                (pairs >> 8) * second);
#endif
}

SATIN_LOCAL Words widenedDots(Words halves)
{
#if defined(AVX2_SHORTS) && defined(__cplusplus)
    return (Words)_mm256_madd_epi16((__m256i)halves, _mm256_set1_epi16(1));
#elif defined(AVX2_SHORTS)
    return __builtin_ia32_pmaddwd256(asHalves(halves), (short16)1);
#else
    return (halves >> 16) + (AS_VECTOR(Words, AS_VECTOR(UnsignedWords, halves) << 16) >> 16);
#endif
}

SATIN_SHARED_END
