// Direct sums on a CPU at 8 bits. Two rows are interleaved as 16-bit pairs, so that one multiply-add of
// pairs (x86's pmaddwd) takes two taps of eight pixels into 32-bit sums. Two rows of results share the same
// radius + 1 rows of pairs; each has one row too many there, and weighs it against a centre that is out of
// reach.
//
// The host uses it up to radius 12, where a row's weights fit 16 bits (25 * 2550), and only where a window's
// moment, times the slope, fits 32.

#include "kernels/surface_blur/pair_arithmetic_cpu.clh"
#include "kernels/surface_blur/tiles_cpu.clh"

#define OUT_OF_REACH 16000

// Planes of pairs, with the tile's pitch. Alpha would overflow a 16-bit weight, so it multiplies the other
// factor instead, ahead of time.
typedef struct {
    global uint* values;  // times the slope
    global uint* alphas;  // only with WEIGH_ALPHA
    global uint* moments; // alpha * (value - 128), likewise
    global uint8* kept;   // for each eight pixels, the two sums of the upper row and of the lower
} Pairs;

typedef struct {
    uint8 weights;
    uint8 moments;
    uint8 rowWeights; // as pairs
} Sums;

INLINE void pairRows(const Job* job, const Tile* tile, const Pairs* pairs, int pairRow)
{
    const int columns = ((tile->size.x + 7) & ~7) + 2 * job->radius;
    for (int x = 0; x < columns; x += 8) {
        const int from = 2 * pairRow * tile->pitch + tile->margin + x;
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

INLINE void addPair(Sums* sums, const Pairs* pairs, long at, uint8 centres, ushort16 peak)
{
    const short16 differences = as_short16(load_uint8(pairs->values + at)) - as_short16(centres);
    const uint8 weights = as_uint8(subtractToZero(peak, sizesOf(differences)));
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

// Keeps the sums of eight pixels for `finishRow`. Dividing here would make each block wait for the last
// one's.
INLINE void keep(const Job* job, int8 centres, const Sums* sums, global uint8* kept)
{
    kept[0] = sums->weights;
    kept[1] = WEIGH_ALPHA ? sums->moments - as_uint8(centres - 128) * sums->weights
                          : as_uint8(as_int8(sums->moments) >> (job->slope >> 1));
}

INLINE void finishRow(const Job* job, const Tile* tile, int y, global const uint8* kept)
{
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);
    for (int x = 0; x < tile->size.x; x += 8, kept += 4)
        storeMeans(job, tile, x, y,
                   roundedMeans(loadWidened(centres + x), kept[1], convert_float8(as_int8(kept[1])),
                                as_int8(kept[0])));
}

// Adds one row of pairs, from `at`, to the windows of both rows of results. Every window is at least 3 wide,
// and 2 more for each step of the radius.
INLINE void addRow(Sums* upper, Sums* lower, uint8 upperCentres, uint8 lowerCentres, const Pairs* pairs,
                   long at, int radius, ushort16 peak)
{
#define ADD_COLUMN(column)                                                                                   \
    (addPair(upper, pairs, at + (column), upperCentres, peak),                                               \
     addPair(lower, pairs, at + (column), lowerCentres, peak))
    ADD_COLUMN(0), ADD_COLUMN(1), ADD_COLUMN(2);
    if (radius >= 2)
        ADD_COLUMN(3), ADD_COLUMN(4);
    for (long column = 5; column < 2 * radius; column += 2)
        ADD_COLUMN(column), ADD_COLUMN(column + 1);
}

// The rows y and y + 1. In a `small` window, all the weights fit the pairs of `rowWeights` (15 * 2550).
INLINE void blurRows(const Job* job, const Tile* tile, const Pairs* pairs, int y, int radius, bool small)
{
    const ushort16 peak = (ushort)job->peak;
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);
    for (long x = 0; x < tile->size.x; x += 8) {
        const int8 upperCentres = loadWidened(centres + x);
        const int8 lowerCentres = loadWidened(centres + x + tile->pitch);
        const int8 above = upperCentres << (job->slope >> 1);
        const int8 below = lowerCentres << (job->slope >> 1);
        Sums upper = {0, 0, 0}, lower = {0, 0, 0};

        long at = y / 2 * tile->pitch + x;
        addRow(&upper, &lower, pairOf(above, above), pairOf(OUT_OF_REACH, below), pairs, at, radius, peak);
        for (int row = 1; row < radius; ++row) {
            if (!small)
                endRow(&upper), endRow(&lower);
            addRow(&upper, &lower, pairOf(above, above), pairOf(below, below), pairs, at += tile->pitch,
                   radius, peak);
        }
        if (!small)
            endRow(&upper), endRow(&lower);
        addRow(&upper, &lower, pairOf(above, OUT_OF_REACH), pairOf(below, below), pairs, at + tile->pitch,
               radius, peak);
        endRow(&upper), endRow(&lower);
        keep(job, upperCentres, &upper, pairs->kept + x / 2);
        keep(job, lowerCentres, &lower, pairs->kept + x / 2 + 2);
    }
    finishRow(job, tile, y, pairs->kept);
    finishRow(job, tile, y + 1, pairs->kept + 2);
}

INLINE void prepareScratch(const Job* job, int8 methodArguments, global uchar* scratch) {}

// `methodArguments.s0` is the size of one plane of pairs.
INLINE void blurPlane(const Job* job, const Tile* tile, int8 methodArguments, global uchar* scratch)
{
    global uint* planes = (global uint*)scratch;
    const Pairs pairs = {planes, planes + methodArguments.s0, planes + 2 * methodArguments.s0,
                         (global uint8*)(planes + 3 * methodArguments.s0)};
    for (int pairRow = 0; pairRow < job->radius; ++pairRow)
        pairRows(job, tile, &pairs, pairRow);
    for (int y = 0; y < tile->size.y; y += 2) {
        pairRows(job, tile, &pairs, y / 2 + job->radius);
        // With a constant radius the short loops disappear.
        if (job->radius == 1)
            blurRows(job, tile, &pairs, y, 1, true);
        else if (job->radius == 2)
            blurRows(job, tile, &pairs, y, 2, true);
        else
            blurRows(job, tile, &pairs, y, job->radius, false);
    }
}
