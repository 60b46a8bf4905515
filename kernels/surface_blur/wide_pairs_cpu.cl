// Direct sums on a CPU for any depth and any setting, with the arithmetic of wide_sums_cpu.cl. As in
// pairs_cpu.cl, two rows are interleaved as pairs, so that a vector holds two taps of eight pixels. A window
// takes radius + 1 rows of pairs, and leaves out the one row too many.
//
// The host defines FORM as the form of the weights.

#include "kernels/surface_blur/wide_sums_cpu.clh"

typedef union {
    WindowSums settled;
    WrappedSums wrapped;
} Kept;

// One plane of pairs for each member of `Taps`, with the tile's pitch.
typedef struct {
    global uint* values;
    global uint* factors;
    global uint* coarseFactors;
    global uint* highFactors; // these two only with WEIGH_ALPHA
    global uint* alphas;
    global Kept* kept; // for each eight pixels of a row
} Pairs;

INLINE ushort16 pairsAt(const Tile* tile, global const Sample* upper)
{
    return as_ushort16(pairOf(loadWidened(upper), loadWidened(upper + tile->pitch)));
}

INLINE void pairRows(const Job* job, const Tile* tile, const Pairs* pairs, int pairRow)
{
    const int columns = ((tile->size.x + 7) & ~7) + 2 * job->radius;
    for (int x = 0; x < columns; x += 8) {
        const int from = 2 * pairRow * tile->pitch + tile->margin + x;
        const int to = pairRow * tile->pitch + x;
        const Taps taps = tapsOf(pairsAt(tile, tile->values + from),
                                 WEIGH_ALPHA ? pairsAt(tile, tile->alphas + from) : (ushort16)0);
        store_uint8(taps.factors, pairs->factors + to);
        if (!BY_ROWS(FORM)) {
            store_uint8(taps.values, pairs->values + to);
            store_uint8(taps.coarseFactors, pairs->coarseFactors + to);
        }
        if (WEIGH_ALPHA) {
            store_uint8(taps.highFactors, pairs->highFactors + to);
            store_uint8(taps.alphas, pairs->alphas + to);
        }
    }
}

INLINE void addPairs(LaneSums* sums, const Pairs* pairs, long at, short16 centres, short16 limits)
{
    const Taps taps = {BY_ROWS(FORM) ? 0 : load_uint8(pairs->values + at), load_uint8(pairs->factors + at),
                       BY_ROWS(FORM) ? 0 : load_uint8(pairs->coarseFactors + at),
                       WEIGH_ALPHA ? load_uint8(pairs->highFactors + at) : 0,
                       WEIGH_ALPHA ? load_uint8(pairs->alphas + at) : 0};
    addTaps(FORM, sums, &taps, centres, limits);
}

// Every window is at least 3 wide, and 2 more for each step of the radius.
INLINE void addRow(LaneSums* sums, const Pairs* pairs, long at, int radius, short16 centres, short16 limits)
{
#define ADD_COLUMN(column) addPairs(sums, pairs, at + (column), centres, limits)
    ADD_COLUMN(0), ADD_COLUMN(1), ADD_COLUMN(2);
    if (radius >= 2)
        ADD_COLUMN(3), ADD_COLUMN(4);
    for (long column = 5; column < 2 * radius; column += 2)
        ADD_COLUMN(column), ADD_COLUMN(column + 1);
    endRow(sums);
}

INLINE void blurRow(const Job* job, const Tile* tile, const Pairs* pairs, int y, int radius)
{
    const short16 limits = limitsOf(job, FORM, (short)-1);
    const short16 firstLimits = limitsOf(job, FORM, as_short16(pairOf(y % 2 == 0 ? -1 : 0, -1)));
    const short16 lastLimits = limitsOf(job, FORM, as_short16(pairOf(-1, y % 2 == 0 ? 0 : -1)));
    // At least three, at the radii that are summed directly.
    const int rowsAtOnce = TAPS_PER_LANE / (4 * radius + 2);
    const bool wraps = !WEIGH_ALPHA && radius < rowsAtOnce;
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);

    for (long x = 0; x < tile->size.x; x += 8) {
        const int8 eight = loadWidened(centres + x) - BIAS;
        const short16 twice = as_short16(pairOf(eight, eight));
        long at = y / 2 * tile->pitch + x;
        WindowSums window = {0, 0};
        LaneSums sums = {0};
        addRow(&sums, pairs, at, radius, twice, firstLimits);
        for (int row = 1, room = rowsAtOnce - 2; row < radius; ++row) {
            addRow(&sums, pairs, at += tile->pitch, radius, twice, limits);
            if (radius >= rowsAtOnce && --room == 0) {
                settle(job, FORM, &sums, &window);
                room = rowsAtOnce - 1;
            }
        }
        addRow(&sums, pairs, at + tile->pitch, radius, twice, lastLimits);
        if (wraps) {
            pairs->kept[x / 8].wrapped = wrappedSumsOf(job, FORM, &sums);
        } else {
            settle(job, FORM, &sums, &window);
            pairs->kept[x / 8].settled = window;
        }
    }
    // Dividing above would make each block wait for the last one's.
    global const Kept* kept = pairs->kept;
    for (int x = 0; x < tile->size.x; x += 8, ++kept) {
        const int8 eight = loadWidened(centres + x);
        storeMeans(
            job, tile, x, y,
            wraps ? meansOfWrapped(FORM, kept->wrapped, eight)
                  : roundedWideMeans(basesOf(FORM, eight), kept->settled.moments, kept->settled.weights));
    }
}

INLINE void prepareScratch(const Job* job, int8 methodArguments, global uchar* scratch) {}

// `methodArguments.s0` is the size of one plane of pairs.
INLINE void blurPlane(const Job* job, const Tile* tile, int8 methodArguments, global uchar* scratch)
{
    global uint* planes = (global uint*)scratch;
    const int size = methodArguments.s0;
    const Pairs pairs = {planes,
                         planes + size,
                         planes + 2 * size,
                         planes + 3 * size,
                         planes + 4 * size,
                         (global Kept*)(planes + 5 * size)};
    for (int pairRow = 0; pairRow < job->radius; ++pairRow)
        pairRows(job, tile, &pairs, pairRow);
    for (int y = 0; y < tile->size.y; ++y) {
        if (y % 2 == 0)
            pairRows(job, tile, &pairs, y / 2 + job->radius);
        // With a constant radius the short loops disappear.
        if (job->radius == 1)
            blurRow(job, tile, &pairs, y, 1);
        else if (job->radius == 2)
            blurRow(job, tile, &pairs, y, 2);
        else
            blurRow(job, tile, &pairs, y, job->radius);
    }
}
