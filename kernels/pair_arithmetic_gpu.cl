// Two 8-bit taps to an instruction. A pair is two 16-bit numbers in one word.
//
// The bits of a half-precision number from 0 to 2048 * 2^-24 are that multiple of 2^-24 as an integer, and
// arithmetic on such numbers is exact. So one instruction for the distances of bytes, and one half-precision
// multiply-add that stops at zero, give two weights as integers, ready for the dot product instruction. A
// peak must be below 2048; one of zero switches its tap off.
//
// The host defines NVIDIA_PTX as 1 on a device that has these instructions. The plain forms let the tests run
// the same kernels anywhere.

INLINE uint pairOf(uint low, uint high)
{
    return low | high << 16;
}

#if NVIDIA_PTX

// What `pairWeights` takes for a slope of 1, 2 or 4: its negative in half precision.
INLINE uint pairSlope(int slope)
{
    return (0xBC00 + 0x400 * (slope >> 1)) * 0x10001u;
}

INLINE uint pairWeights(uint values, uint centres, uint peaks, uint slopes)
{
    uint distances, weights;
    asm("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(distances) : "r"(values), "r"(centres), "r"(0));
    asm("fma.rn.sat.f16x2 %0, %1, %2, %3;" : "=r"(weights) : "r"(distances), "r"(slopes), "r"(peaks));
    return weights;
}

// `sum` plus the dot product of a pair with the two low bytes of `bytes`.
INLINE uint addProducts(uint sum, uint pair, uint bytes)
{
    asm("dp2a.lo.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pair), "r"(bytes));
    return sum;
}

INLINE uint addHighProducts(uint sum, uint pair, uint bytes)
{
    asm("dp2a.hi.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pair), "r"(bytes));
    return sum;
}

INLINE uint addSignedProducts(uint sum, uint pair, uint bytes)
{
    asm("dp2a.lo.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(pair), "r"(bytes));
    return sum;
}

// The low bytes of a pair's two numbers, side by side.
INLINE uint lowBytes(uint pair)
{
    uint bytes;
    asm("prmt.b32 %0, %1, 0, 0x20;" : "=r"(bytes) : "r"(pair));
    return bytes;
}

INLINE uint highBytes(uint pair)
{
    uint bytes;
    asm("prmt.b32 %0, %1, 0, 0x31;" : "=r"(bytes) : "r"(pair));
    return bytes;
}

// Within a few units of the last place.
INLINE float reciprocalOf(float number)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(number));
    return number;
}

#else

INLINE uint pairSlope(int slope)
{
    return slope;
}

INLINE uint pairWeights(uint values, uint centres, uint peaks, uint slope)
{
    return pairOf(weightOf(peaks & 0xFFFF, (values & 0xFFFF) * slope, (centres & 0xFFFF) * slope),
                  weightOf(peaks >> 16, (values >> 16) * slope, (centres >> 16) * slope));
}

INLINE uint addProducts(uint sum, uint pair, uint bytes)
{
    return sum + (pair & 0xFFFF) * (uchar)bytes + (pair >> 16) * (uchar)(bytes >> 8);
}

INLINE uint addHighProducts(uint sum, uint pair, uint bytes)
{
    return addProducts(sum, pair, bytes >> 16);
}

INLINE uint addSignedProducts(uint sum, uint pair, uint bytes)
{
    return sum + (pair & 0xFFFF) * (char)bytes + (pair >> 16) * (char)(bytes >> 8);
}

INLINE uint lowBytes(uint pair)
{
    return (pair & 0xFF) | (pair >> 8 & 0xFF00);
}

INLINE uint highBytes(uint pair)
{
    return lowBytes(pair >> 8);
}

INLINE float reciprocalOf(float number)
{
    return 1 / number;
}

#endif
