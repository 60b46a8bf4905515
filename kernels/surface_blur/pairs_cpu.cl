// Direct sums on a CPU at 8 bits. Two rows are interleaved as 16-bit pairs, so that one multiply-add of
// pairs (x86's pmaddwd) takes two taps of eight pixels into 32-bit sums. Two rows of results share the same
// radius + 1 rows of pairs. That is one row of taps too many for each, which is weighed against a centre that
// is out of reach, and so counts for nothing.
//
// The host uses it up to radius 12, where a row's weights fit 16 bits (25 * 2550), and only where a window's
// moment, times the slope, fits 32.

#include "kernels/surface_blur/pair_arithmetic_cpu.clh"
#include "kernels/surface_blur/tiles_cpu.clh"

#define OUT_OF_REACH 16000

// Planes of pairs, with the tile's pitch. Alpha would overflow a 16-bit weight, so it multiplies the other
// factor instead, ahead of time.
typedef struct {
    global uint* values;   // times the slope
    global uint* alphas;   // only with WEIGH_ALPHA
    global uint* moments;  // alpha * (value - 128), likewise
    global uint8* pending; // for each eight pixels, the two sums of the upper row and of the lower
} Pairs;

STATIC_ASSERT(pendingSumsFit, 4 * sizeof(uint8) == 8 * PENDING_BYTES_PER_COLUMN);

typedef struct {
    uint8 weights;
    uint8 moments;
    uint8 rowWeights; // 16-bit pairs that are not yet in `weights`; only without alpha
} Sums;

// Makes one row of `pairs` from two rows of the tile.
INLINE void interleaveRows(const Blur* blur, const Tile* tile, const Pairs* pairs, int pairRow)
{
    const int columns = ((tile->size.x + 7) & ~7) + 2 * blur->radius;
    for (int x = 0; x < columns; x += 8) {
        const int from = 2 * pairRow * tile->pitch + tile->margin + x;
        const int to = pairRow * tile->pitch + x;
        const int8 upper = loadWidened(tile->values + from);
        const int8 lower = loadWidened(tile->values + from + tile->pitch);
        store_uint8(pairOf(upper, lower) << slopeShiftOf(blur), pairs->values + to);
        if (WEIGH_ALPHA) {
            const int8 upperAlpha = loadWidened(tile->alphas + from);
            const int8 lowerAlpha = loadWidened(tile->alphas + from + tile->pitch);
            store_uint8(pairOf(upperAlpha, lowerAlpha), pairs->alphas + to);
            store_uint8(pairOf(upperAlpha * (upper - 128), lowerAlpha * (lower - 128)), pairs->moments + to);
        }
    }
}

// Without alpha, the moment is about the centre and times the slope. With alpha, it is about 128.
INLINE void addPair(Sums* sums, const Pairs* pairs, long at, uint8 centres, ushort16 peak)
{
    const short16 differences = as_short16(load_uint8(pairs->values + at)) - as_short16(centres);
    const uint8 weights = as_uint8(subtractToZero(peak, magnitudesOf(differences)));
    if (WEIGH_ALPHA) {
        sums->weights += multiplyPairs(weights, load_uint8(pairs->alphas + at));
        sums->moments += multiplyPairs(weights, load_uint8(pairs->moments + at));
    } else {
        sums->rowWeights += weights;
        sums->moments += multiplyPairs(weights, as_uint8(differences));
    }
}

INLINE void flushRowWeights(Sums* sums)
{
    sums->weights += (sums->rowWeights & 0xFFFF) + (sums->rowWeights >> 16);
    sums->rowWeights = 0;
}

// Puts aside the weights of eight pixels, and their moments about the centre, for `finishRow`. Dividing here
// would stall the next eight pixels behind the division.
INLINE void storePending(const Blur* blur, int8 centres, const Sums* sums, global uint8* pending)
{
    pending[0] = sums->weights;
    pending[1] = WEIGH_ALPHA ? sums->moments - as_uint8(centres - 128) * sums->weights
                             : as_uint8(as_int8(sums->moments) >> slopeShiftOf(blur));
}

INLINE void finishRow(const Blur* blur, const Tile* tile, int y, global const uint8* pending)
{
    global const Sample* centres = tile->values + centreOf(blur, tile, 0, y);
    for (int x = 0; x < tile->size.x; x += 8, pending += 4)
        storeMeans(blur, tile, x, y,
                   roundedMeans(loadWidened(centres + x), pending[1], convert_float8(as_int8(pending[1])),
                                as_int8(pending[0])));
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
INLINE void blurRows(const Blur* blur, const Tile* tile, const Pairs* pairs, int y, int radius, bool small)
{
    const ushort16 peak = (ushort)blur->peak;
    global const Sample* centres = tile->values + centreOf(blur, tile, 0, y);
    for (long x = 0; x < tile->size.x; x += 8) {
        const int8 upperCentres = loadWidened(centres + x);
        const int8 lowerCentres = loadWidened(centres + x + tile->pitch);
        const int8 above = upperCentres << slopeShiftOf(blur);
        const int8 below = lowerCentres << slopeShiftOf(blur);
        Sums upper = {0, 0, 0}, lower = {0, 0, 0};

        long at = y / 2 * tile->pitch + x;
        addRow(&upper, &lower, pairOf(above, above), pairOf(OUT_OF_REACH, below), pairs, at, radius, peak);
        for (int row = 1; row < radius; ++row) {
            if (!small)
                flushRowWeights(&upper), flushRowWeights(&lower);
            addRow(&upper, &lower, pairOf(above, above), pairOf(below, below), pairs, at += tile->pitch,
                   radius, peak);
        }
        if (!small)
            flushRowWeights(&upper), flushRowWeights(&lower);
        addRow(&upper, &lower, pairOf(above, OUT_OF_REACH), pairOf(below, below), pairs, at + tile->pitch,
               radius, peak);
        flushRowWeights(&upper), flushRowWeights(&lower);
        storePending(blur, upperCentres, &upper, pairs->pending + x / 2);
        storePending(blur, lowerCentres, &lower, pairs->pending + x / 2 + 2);
    }
    finishRow(blur, tile, y, pairs->pending);
    finishRow(blur, tile, y + 1, pairs->pending + 2);
}

INLINE void blurPlane(const Blur* blur, const Tile* tile, const Pairs* pairs)
{
    for (int pairRow = 0; pairRow < blur->radius; ++pairRow)
        interleaveRows(blur, tile, pairs, pairRow);
    for (int y = 0; y < tile->size.y; y += 2) {
        interleaveRows(blur, tile, pairs, y / 2 + blur->radius);
        // With a constant radius the short loops disappear.
        if (blur->radius == 1)
            blurRows(blur, tile, pairs, y, 1, true);
        else if (blur->radius == 2)
            blurRows(blur, tile, pairs, y, 2, true);
        else
            blurRows(blur, tile, pairs, y, blur->radius, false);
    }
}

CPU_KERNEL blurTiles(BLUR_PARAMETERS, TileLayout layout, global uchar* scratch, global int* nextTile)
{
    const Blur blur = BLUR;
    global uchar* arrays = ownScratch(&layout, scratch) + layout.methodOffset;
    const Pairs pairs = {(global uint*)(arrays + pairPlaneOffset(&layout, 0)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 1)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 2)),
                         (global uint8*)(arrays + pairPlaneOffset(&layout, PAIRS_KERNEL_PLANES))};
    Tile tile;
    while (takeTile(&blur, &layout, scratch, nextTile, &tile)) {
        for (int channel = 0; channel < COLOURS; ++channel) {
            loadChannel(&blur, &layout, &tile, channel);
            blurPlane(&blur, &tile, &pairs);
        }
        storeTile(&blur, &layout, &tile);
    }
}
