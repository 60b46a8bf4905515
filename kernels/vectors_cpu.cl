// Vector loads, stores and channel shuffles for the CPU-shaped kernels.

#if DEPTH == 8
typedef uchar8 Sample8;
typedef uchar16 Sample16;
#define convert_Sample8 convert_uchar8
#else
typedef ushort8 Sample8;
typedef ushort16 Sample16;
#define convert_Sample8 convert_ushort8
#endif

// Whole-vector access at any address. Some drivers build vloadn and vstoren from single elements.
#if defined(__clang__) && !PORTABLE
#define DEFINE_ACCESS(Element, count)                                                                        \
    typedef Element##count __attribute__((aligned(1))) Loose##Element##count;                                \
    INLINE Element##count load_##Element##count(global const Element* from)                                  \
    {                                                                                                        \
        return *(global const Loose##Element##count*)from;                                                   \
    }                                                                                                        \
    INLINE void store_##Element##count(Element##count vector, global Element* to)                            \
    {                                                                                                        \
        *(global Loose##Element##count*)to = vector;                                                         \
    }
#else
#define DEFINE_ACCESS(Element, count)                                                                        \
    INLINE Element##count load_##Element##count(global const Element* from)                                  \
    {                                                                                                        \
        return vload##count(0, from);                                                                        \
    }                                                                                                        \
    INLINE void store_##Element##count(Element##count vector, global Element* to)                            \
    {                                                                                                        \
        vstore##count(vector, 0, to);                                                                        \
    }
#endif

DEFINE_ACCESS(Sample, 8)
DEFINE_ACCESS(Sample, 16)
DEFINE_ACCESS(uint, 2)
DEFINE_ACCESS(uint, 8)
DEFINE_ACCESS(ulong, 2)
DEFINE_ACCESS(ulong, 8)

// The first channel of the 16 pixels at `from`. For another channel, start further on; the read then
// reaches into a 17th pixel.
INLINE Sample16 channelOf16(global const Sample* from)
{
    const Sample16 a = load_Sample16(from);
#if CHANNELS == 1
    return a;
#else
    const Sample16 b = load_Sample16(from + 16);
#if CHANNELS == 2
    return (Sample16)(a.even, b.even);
#else
    const Sample16 c = load_Sample16(from + 32);
#if CHANNELS == 3
    return (Sample16)(a.s0369, a.scf, b.s25, b.s8b, b.se, c.s1, c.s47, c.sad);
#else
    return (Sample16)(a.s048c, b.s048c, c.s048c, load_Sample16(from + 48).s048c);
#endif
#endif
#endif
}

INLINE Sample16 zipLow(Sample16 a, Sample16 b)
{
    return (Sample16)(a.s0, b.s0, a.s1, b.s1, a.s2, b.s2, a.s3, b.s3, a.s4, b.s4, a.s5, b.s5, a.s6, b.s6,
                      a.s7, b.s7);
}

INLINE Sample16 zipHigh(Sample16 a, Sample16 b)
{
    return zipLow((Sample16)(a.hi, a.hi), (Sample16)(b.hi, b.hi));
}

INLINE Sample16 everyThird(Sample16 a, Sample16 b, Sample16 c)
{
    const Sample16 turn = (Sample16)(0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0);
    return turn == (Sample)0 ? a : turn == (Sample)1 ? b : c;
}

// Writes 16 pixels from planes that lie `planeSize` samples apart.
INLINE void interleave16(global const Sample* from, int planeSize, global Sample* to)
{
    const Sample16 r = load_Sample16(from);
#if CHANNELS == 1
    store_Sample16(r, to);
#else
    const Sample16 g = load_Sample16(from + planeSize);
#if CHANNELS == 2
    store_Sample16(zipLow(r, g), to);
    store_Sample16(zipHigh(r, g), to + 16);
#else
    const Sample16 b = load_Sample16(from + 2 * planeSize);
#if CHANNELS == 3
    // Each sample moves once, to the place it has in whichever of the three vectors it ends up in.
    const Sample16 red = r.s0b61c72d83e94fa5, green = g.s50b61c72d83e94fa, blue = b.sa50b61c72d83e94f;
    store_Sample16(everyThird(red, green, blue), to);
    store_Sample16(everyThird(green, blue, red), to + 16);
    store_Sample16(everyThird(blue, red, green), to + 32);
#else
    const Sample16 a = load_Sample16(from + 3 * planeSize);
    store_Sample16(zipLow(zipLow(r, b), zipLow(g, a)), to);
    store_Sample16(zipHigh(zipLow(r, b), zipLow(g, a)), to + 16);
    store_Sample16(zipLow(zipHigh(r, b), zipHigh(g, a)), to + 32);
    store_Sample16(zipHigh(zipHigh(r, b), zipHigh(g, a)), to + 48);
#endif
#endif
#endif
}

INLINE int8 loadWidened(global const Sample* from)
{
    return convert_int8(load_Sample8(from));
}

INLINE bool isZero(uint8 vector)
{
    const ulong4 words = as_ulong4(vector);
    return (words.x | words.y | words.z | words.w) == 0;
}

// Widening without a shuffle. Satin uses little-endian devices only.
INLINE ulong4 evenLanes(uint8 vector)
{
    return as_ulong4(vector) & 0xFFFFFFFFUL;
}

INLINE ulong4 oddLanes(uint8 vector)
{
    return as_ulong4(vector) >> 32;
}
