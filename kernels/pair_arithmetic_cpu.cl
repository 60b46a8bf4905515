// Arithmetic on vectors of 16-bit numbers, mostly as eight pairs. Each of these is one instruction on x86,
// where a compiler does not find it unaided; the plain forms run anywhere.

INLINE uint8 pairOf(int8 upper, int8 lower)
{
    return (as_uint8(upper) & 0xFFFF) | as_uint8(lower) << 16;
}

#if defined(__AVX2__) && __clang_major__ >= 15 && !PORTABLE

// The dot products of signed pairs.
INLINE uint8 multiplyPairs(uint8 a, uint8 b)
{
    return as_uint8(__builtin_ia32_pmaddwd256(as_short16(a), as_short16(b)));
}

// The first number of each pair, with its sign.
INLINE uint8 firstOfPairs(uint8 pairs)
{
    return multiplyPairs(pairs, 1);
}

// The products without their 15 low bits, rounded half up.
INLINE short16 roundedProducts(short16 a, short16 b)
{
    return __builtin_ia32_pmulhrsw256(a, b);
}

INLINE ushort16 highProducts(ushort16 a, ushort16 b)
{
    return as_ushort16(__builtin_ia32_pmulhuw256(as_short16(a), as_short16(b)));
}

INLINE ushort16 sizesOf(short16 a)
{
    return as_ushort16(__builtin_elementwise_abs(a));
}

INLINE ushort16 subtractToZero(ushort16 a, ushort16 b)
{
    return __builtin_elementwise_sub_sat(a, b);
}

INLINE short16 subtractToLimit(short16 a, short16 b)
{
    return __builtin_elementwise_sub_sat(a, b);
}

#else

INLINE uint8 multiplyPairs(uint8 a, uint8 b)
{
    const short16 left = as_short16(a), right = as_short16(b);
    return as_uint8(convert_int8(left.even) * convert_int8(right.even)) +
           as_uint8(convert_int8(left.odd) * convert_int8(right.odd));
}

INLINE uint8 firstOfPairs(uint8 pairs)
{
    return as_uint8(as_int8(pairs << 16) >> 16);
}

INLINE short16 roundedProducts(short16 a, short16 b)
{
    return convert_short16((convert_int16(a) * convert_int16(b) + (1 << 14)) >> 15);
}

INLINE ushort16 highProducts(ushort16 a, ushort16 b)
{
    return convert_ushort16((convert_uint16(a) * convert_uint16(b)) >> 16);
}

INLINE ushort16 sizesOf(short16 a)
{
    return abs(a);
}

INLINE ushort16 subtractToZero(ushort16 a, ushort16 b)
{
    return a - min(a, b);
}

INLINE short16 subtractToLimit(short16 a, short16 b)
{
    return sub_sat(a, b);
}

#endif
