#pragma once

// Arithmetic on 16-bit lanes, of which two make a "pair" in a 32-bit lane. Most of these are one instruction
// on x86 that no compiler finds unaided. The plain forms run anywhere.

#include "kernels/common/vectors.h"

// Defines a function as an instruction. Unlike an intrinsic, that reads the same in both languages and at
// both widths.
#if VECTOR_EXTENSIONS && defined(__AVX2__)
#define X86_INSTRUCTIONS 1
#define SATIN_INSTRUCTION(Result, name, instruction)                                                         \
    SATIN_LOCAL Result name(Shorts a, Shorts b)                                                              \
    {                                                                                                        \
        Result result;                                                                                       \
        __asm__(instruction " %2, %1, %0" : "=v"(result) : "v"(a), "v"(b));                                  \
        return result;                                                                                       \
    }
#else
#define X86_INSTRUCTIONS 0
#endif

SATIN_VECTORS_BEGIN

SATIN_LOCAL Shorts pairsOf(Ints firsts, Ints seconds)
{
    return asShorts((asUInts(firsts) & 0xFFFFu) | (asUInts(seconds) << 16));
}

SATIN_LOCAL Shorts everyPair(int first, int second)
{
    return pairsOf(everyInt(first), everyInt(second));
}

// One number of each pair, with its sign.
SATIN_LOCAL Ints signedHalves(Shorts pairs, bool second)
{
    return asInts(asUInts(pairs) << (second ? 0 : 16)) >> 16;
}

SATIN_LOCAL Ints unsignedHalves(Shorts pairs, bool second)
{
    return asInts(second ? asUInts(pairs) >> 16 : asUInts(pairs) & 0xFFFFu);
}

// multiplyPairs        the dot products of signed pairs
// roundedProducts      signed products without their 15 low bits, rounded half up
// highProducts         the high 16 bits of unsigned products
// subtractToZero       max(0, a - b), of unsigned numbers
// subtractSaturating   a - b, of signed numbers, held within their range
// shortMagnitudes      of signed numbers
#if X86_INSTRUCTIONS

SATIN_INSTRUCTION(UInts, multiplyPairs, "vpmaddwd")
SATIN_INSTRUCTION(Shorts, roundedProducts, "vpmulhrsw")
SATIN_INSTRUCTION(Shorts, highProducts, "vpmulhuw")
SATIN_INSTRUCTION(Shorts, subtractToZero, "vpsubusw")
SATIN_INSTRUCTION(Shorts, subtractSaturating, "vpsubsw")

SATIN_LOCAL Shorts shortMagnitudes(Shorts a)
{
    Shorts result;
    __asm__("vpabsw %1, %0" : "=v"(result) : "v"(a));
    return result;
}

#else

SATIN_LOCAL UInts multiplyPairs(Shorts a, Shorts b)
{
    return asUInts(signedHalves(a, false) * signedHalves(b, false)) +
           asUInts(signedHalves(a, true) * signedHalves(b, true));
}

SATIN_LOCAL Shorts roundedProducts(Shorts a, Shorts b)
{
    return pairsOf((signedHalves(a, false) * signedHalves(b, false) + (1 << 14)) >> 15,
                   (signedHalves(a, true) * signedHalves(b, true) + (1 << 14)) >> 15);
}

SATIN_LOCAL Shorts highProducts(Shorts a, Shorts b)
{
    return pairsOf(asInts(asUInts(unsignedHalves(a, false)) * asUInts(unsignedHalves(b, false))) >> 16,
                   asInts(asUInts(unsignedHalves(a, true)) * asUInts(unsignedHalves(b, true))) >> 16);
}

SATIN_LOCAL Shorts subtractToZero(Shorts a, Shorts b)
{
    return a - lesserOf(a, b);
}

SATIN_LOCAL Shorts subtractSaturating(Shorts a, Shorts b)
{
    const Shorts overflowed = asShorts(asSignedShorts((a ^ b) & (a ^ (a - b))) >> 15);
    return ((a - b) & ~overflowed) | (((a >> 15) + (ushort)0x7FFF) & overflowed);
}

SATIN_LOCAL Shorts shortMagnitudes(Shorts a)
{
    return lesserOf(a, -a);
}

#endif

SATIN_VECTORS_END
