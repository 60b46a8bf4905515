// Two 8-bit taps to an instruction. A pair is two 16-bit numbers in one word.
//
// The bits of a half-precision number from 0 to 2048 * 2^-24 are that multiple of 2^-24 as an integer, and
// arithmetic on such numbers is exact. So one instruction for the distances of bytes, and one half-precision
// multiply-add that stops at zero, give two weights as integers, ready for the dot product instruction. A
// greater peak reaches every value, so plain integers serve; the host defines UNCLIPPED as 1 for that.
//
// The plain forms let the tests run the same kernels anywhere.

INLINE uint pairOf(uint low, uint high)
{
    return low | high << 16;
}

#if NVIDIA_PTX

// The weights of the taps whose half of `live` has every bit set. The others get none.
INLINE uint pairWeights(const Job* job, uint values, uint centres, uint live)
{
    const uint peaks = pairOf(job->peak, job->peak);
    uint distances, weights;
    asm("vabsdiff4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(distances) : "r"(values), "r"(centres), "r"(0));
    if (UNCLIPPED)
        return (peaks - distances * job->slope) & live;
    const uint slopes = (0xBC00 + 0x400 * (job->slope >> 1)) * 0x10001u; // -1, -2 or -4 in half precision
    asm("fma.rn.sat.f16x2 %0, %1, %2, %3;" : "=r"(weights) : "r"(distances), "r"(slopes), "r"(peaks & live));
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

// Each hexadecimal digit of `choice` picks a byte: 0 to 3 of `low`, and 4 to 7 of `high`.
INLINE uint pickBytes(uint low, uint high, uint choice)
{
    uint bytes;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(bytes) : "r"(low), "r"(high), "r"(choice));
    return bytes;
}

#else

INLINE uint pairWeights(const Job* job, uint values, uint centres, uint live)
{
    return live & pairOf(weightOf(job->peak, job->slope, values & 0xFFFF, centres & 0xFFFF),
                         weightOf(job->peak, job->slope, values >> 16, centres >> 16));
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

INLINE uint pickBytes(uint low, uint high, uint choice)
{
    const ulong4 shifts = convert_ulong4((uint4)choice >> (uint4)(0, 4, 8, 12) & 7) * 8;
    return as_uint(convert_uchar4((ulong4)upsample(high, low) >> shifts));
}

#endif
