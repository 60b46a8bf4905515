// Direct sums on a CPU at 8 bits. Two rows are interleaved as 16-bit pairs, so that one multiply-add of
// pairs (x86's pmaddwd) takes two taps of eight pixels into 32-bit sums. Two rows of results share the same
// radius + 1 rows of pairs; each has one row too many there, and weighs it against a centre that is out of
// reach.
//
// The host uses it up to radius 12, where a row's weights fit 16 bits (25 * 2550), and only where a window's
// moment, times the slope, fits 32.

#define OUT_OF_REACH 16000

#if defined(__AVX2__) && __clang_major__ >= 15 && !PORTABLE
INLINE uint8 multiplyPairs(uint8 a, uint8 b)
{
    return as_uint8(__builtin_ia32_pmaddwd256(as_short16(a), as_short16(b)));
}

INLINE uint8 pairWeights(ushort16 peak, short16 differences)
{
    return as_uint8(__builtin_elementwise_sub_sat(peak, as_ushort16(__builtin_elementwise_abs(differences))));
}
#else
INLINE uint8 multiplyPairs(uint8 a, uint8 b)
{
    const short16 left = as_short16(a), right = as_short16(b);
    return as_uint8(convert_int8(left.even) * convert_int8(right.even) +
                    convert_int8(left.odd) * convert_int8(right.odd));
}

INLINE uint8 pairWeights(ushort16 peak, short16 differences)
{
    return as_uint8(peak - min(peak, abs(differences)));
}
#endif

// Planes of pairs, with the tile's pitch. Alpha would overflow a 16-bit weight, so it multiplies the other
// factor instead, ahead of time.
typedef struct {
    global uint* values;  // times the slope
    global uint* alphas;  // only with WEIGH_ALPHA
    global uint* moments; // alpha * (value - 128), likewise
} Pairs;

typedef struct {
    uint8 weights;
    uint8 moments;
    uint8 rowWeights; // as pairs
} Sums;

INLINE uint8 pairOf(int8 upper, int8 lower)
{
    return (as_uint8(upper) & 0xFFFF) | as_uint8(lower) << 16;
}

INLINE void pairRows(const Job* job, const Tile* tile, const Pairs* pairs, int pairRow)
{
    const int columns = ((tile->size.x + 7) & ~7) + sideOf(job);
    for (int x = 0; x < columns; x += 8) {
        const int from = 2 * pairRow * tile->pitch + x;
        const int to = pairRow * tile->pitch + x;
        const int8 upper = loadWidened(tile->values + from);
        const int8 lower = loadWidened(tile->values + from + tile->pitch);
        store_uint8(pairOf(upper, lower) << (job->slope >> 1), pairs->values + to);
        if (WEIGH_ALPHA) {
            const int8 upperAlpha = loadWidened(tile->alphas + from);
            const int8 lowerAlpha = loadWidened(tile->alphas + from + tile->pitch);
            store_uint8(pairOf(upperAlpha, lowerAlpha), pairs->alphas + to);
            store_uint8(pairOf(upperAlpha * (upper - 128), lowerAlpha * (lower - 128)), pairs->moments + to);
        }
    }
}

INLINE void addPair(Sums* sums, const Pairs* pairs, int at, uint8 centres, ushort16 peak)
{
    const short16 differences = as_short16(load_uint8(pairs->values + at)) - as_short16(centres);
    const uint8 weights = pairWeights(peak, differences);
    if (WEIGH_ALPHA) {
        sums->weights += multiplyPairs(weights, load_uint8(pairs->alphas + at));
        sums->moments += multiplyPairs(weights, load_uint8(pairs->moments + at));
    } else {
        sums->rowWeights += weights;
        sums->moments += multiplyPairs(weights, as_uint8(differences));
    }
}

INLINE void endRow(Sums* sums)
{
    sums->weights += (sums->rowWeights & 0xFFFF) + (sums->rowWeights >> 16);
    sums->rowWeights = 0;
}

INLINE void finish(const Job* job, const Tile* tile, int x, int y, int8 centres, const Sums* sums)
{
    const int8 moments = WEIGH_ALPHA ? as_int8(sums->moments - as_uint8(centres - 128) * sums->weights)
                                     : as_int8(sums->moments) >> (job->slope >> 1);
    storeMeans(job, tile, x, y,
               roundedMeans(centres, as_uint8(moments), convert_float8(moments), as_int8(sums->weights)));
}

// Eight pixels of the rows y and y + 1.
INLINE void blurBlock(const Job* job, const Tile* tile, const Pairs* pairs, int x, int y, int radius)
{
    const ushort16 peak = (ushort)job->peak;
    const int8 upperCentres = loadWidened(tile->values + centreOf(job, tile, x, y));
    const int8 lowerCentres = loadWidened(tile->values + centreOf(job, tile, x, y + 1));
    const int8 upperScaled = upperCentres << (job->slope >> 1);
    const int8 lowerScaled = lowerCentres << (job->slope >> 1);
    Sums upper = {0, 0, 0}, lower = {0, 0, 0};

    for (int row = 0; row <= radius; ++row) {
        const uint8 upperPair = pairOf(upperScaled, row == radius ? (int8)OUT_OF_REACH : upperScaled);
        const uint8 lowerPair = pairOf(row == 0 ? (int8)OUT_OF_REACH : lowerScaled, lowerScaled);
        const int first = (y / 2 + row) * tile->pitch + x + 1;
        for (int column = 0; column <= 2 * radius; ++column) {
            addPair(&upper, pairs, first + column, upperPair, peak);
            addPair(&lower, pairs, first + column, lowerPair, peak);
        }
        endRow(&upper);
        endRow(&lower);
    }
    finish(job, tile, x, y, upperCentres, &upper);
    finish(job, tile, x, y + 1, lowerCentres, &lower);
}

INLINE void blurRows(const Job* job, const Tile* tile, const Pairs* pairs, int y, int radius)
{
    for (int x = 0; x < tile->size.x; x += 8)
        blurBlock(job, tile, pairs, x, y, radius);
}

INLINE void prepareScratch(const Job* job, int2 methodArguments, global uchar* scratch) {}

// `methodArguments.x` is the size of one plane of pairs.
INLINE void blurPlane(const Job* job, const Tile* tile, int2 methodArguments, global uchar* scratch)
{
    global uint* planes = (global uint*)scratch;
    const Pairs pairs = {planes, planes + methodArguments.x, planes + 2 * methodArguments.x};
    for (int pairRow = 0; pairRow < job->radius; ++pairRow)
        pairRows(job, tile, &pairs, pairRow);
    for (int y = 0; y < tile->size.y; y += 2) {
        pairRows(job, tile, &pairs, y / 2 + job->radius);
        // With a constant radius the compiler unrolls the short loops.
        if (job->radius == 1)
            blurRows(job, tile, &pairs, y, 1);
        else if (job->radius == 2)
            blurRows(job, tile, &pairs, y, 2);
        else
            blurRows(job, tile, &pairs, y, job->radius);
    }
}
