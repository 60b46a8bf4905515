// Direct sums on a CPU for any depth and any setting, with the arithmetic of wide_sums_cpu.clh. As in
// pairs_cpu.cl, two rows are interleaved as pairs, so that a vector holds two taps of eight pixels. A
// window takes radius + 1 rows of pairs, and leaves out the one row too many.
//
// The host defines WEIGHT_FORM as the weight form.

#include "kernels/surface_blur/wide_sums_cpu.clh"

// The sums of eight pixels, until they are divided.
typedef union {
    WindowSums flushed;
    WrappedSums wrapped;
} PendingSums;

STATIC_ASSERT(pendingSumsFit, sizeof(PendingSums) == 8 * PENDING_BYTES_PER_COLUMN);

// One plane of pairs for each member of `Taps`, with the tile's pitch.
typedef struct {
    global uint* values;
    global uint* factors;
    global uint* coarseFactors;
    global uint* highFactors; // these two only with WEIGH_ALPHA
    global uint* alphas;
    global PendingSums* pending; // for each eight pixels of a row
} Pairs;

INLINE ushort16 pairsAt(const Tile* tile, global const Sample* upper)
{
    return as_ushort16(pairOf(loadWidened(upper), loadWidened(upper + tile->pitch)));
}

// Makes one row of `pairs` from two rows of the tile.
INLINE void interleaveRows(const Blur* blur, const Tile* tile, const Pairs* pairs, int pairRow)
{
    const int columns = ((tile->size.x + 7) & ~7) + 2 * blur->radius;
    for (int x = 0; x < columns; x += 8) {
        const int from = 2 * pairRow * tile->pitch + tile->margin + x;
        const int to = pairRow * tile->pitch + x;
        const Taps taps = tapsOf(pairsAt(tile, tile->values + from),
                                 WEIGH_ALPHA ? pairsAt(tile, tile->alphas + from) : (ushort16)0);
        store_uint8(taps.factors, pairs->factors + to);
        if (!BY_ROWS(WEIGHT_FORM)) {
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
    const Taps taps = {BY_ROWS(WEIGHT_FORM) ? 0 : load_uint8(pairs->values + at),
                       load_uint8(pairs->factors + at),
                       BY_ROWS(WEIGHT_FORM) ? 0 : load_uint8(pairs->coarseFactors + at),
                       WEIGH_ALPHA ? load_uint8(pairs->highFactors + at) : 0,
                       WEIGH_ALPHA ? load_uint8(pairs->alphas + at) : 0};
    addTaps(WEIGHT_FORM, sums, &taps, centres, limits);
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

INLINE void blurRow(const Blur* blur, const Tile* tile, const Pairs* pairs, int y, int radius)
{
    const short16 limits = limitsOf(blur, WEIGHT_FORM, (short)-1);
    // An even row masks the lower taps of its last row of pairs, and an odd row the upper of its first.
    const short16 firstLimits = limitsOf(blur, WEIGHT_FORM, as_short16(pairOf(y % 2 == 0 ? -1 : 0, -1)));
    const short16 lastLimits = limitsOf(blur, WEIGHT_FORM, as_short16(pairOf(-1, y % 2 == 0 ? 0 : -1)));
    // The rows of pairs between two flushes: at least three, at the radii that are summed directly.
    const int rowsAtOnce = TAPS_PER_LANE / (4 * radius + 2);
    const bool wraps = !WEIGH_ALPHA && radius < rowsAtOnce;
    global const Sample* centres = tile->values + centreOf(blur, tile, 0, y);

    for (long x = 0; x < tile->size.x; x += 8) {
        const int8 eightCentres = loadWidened(centres + x) - BIAS;
        const short16 pairedCentres = as_short16(pairOf(eightCentres, eightCentres));
        long at = y / 2 * tile->pitch + x;
        WindowSums window = {0, 0};
        LaneSums sums = {0};
        addRow(&sums, pairs, at, radius, pairedCentres, firstLimits);
        for (int row = 1, room = rowsAtOnce - 2; row < radius; ++row) {
            addRow(&sums, pairs, at += tile->pitch, radius, pairedCentres, limits);
            if (radius >= rowsAtOnce && --room == 0) {
                flushLanes(blur, WEIGHT_FORM, &sums, &window);
                room = rowsAtOnce - 1;
            }
        }
        addRow(&sums, pairs, at + tile->pitch, radius, pairedCentres, lastLimits);
        if (wraps) {
            pairs->pending[x / 8].wrapped = wrappedSumsOf(blur, WEIGHT_FORM, &sums);
        } else {
            flushLanes(blur, WEIGHT_FORM, &sums, &window);
            pairs->pending[x / 8].flushed = window;
        }
    }
    // Dividing in the loop above would stall the next eight pixels behind each division.
    global const PendingSums* pending = pairs->pending;
    for (int x = 0; x < tile->size.x; x += 8, ++pending) {
        const int8 eightCentres = loadWidened(centres + x);
        storeMeans(blur, tile, x, y,
                   wraps ? meansOfWrapped(WEIGHT_FORM, pending->wrapped, eightCentres)
                         : roundedWideMeans(basesOf(WEIGHT_FORM, eightCentres), pending->flushed.moments,
                                            pending->flushed.weights));
    }
}

INLINE void blurPlane(const Blur* blur, const Tile* tile, const Pairs* pairs)
{
    for (int pairRow = 0; pairRow < blur->radius; ++pairRow)
        interleaveRows(blur, tile, pairs, pairRow);
    for (int y = 0; y < tile->size.y; ++y) {
        if (y % 2 == 0)
            interleaveRows(blur, tile, pairs, y / 2 + blur->radius);
        // With a constant radius the short loops disappear.
        if (blur->radius == 1)
            blurRow(blur, tile, pairs, y, 1);
        else if (blur->radius == 2)
            blurRow(blur, tile, pairs, y, 2);
        else
            blurRow(blur, tile, pairs, y, blur->radius);
    }
}

CPU_KERNEL blurTiles(BLUR_PARAMETERS, TileLayout layout, global uchar* scratch, global int* nextTile)
{
    const Blur blur = BLUR;
    global uchar* arrays = ownScratch(&layout, scratch) + layout.methodOffset;
    const Pairs pairs = {(global uint*)(arrays + pairPlaneOffset(&layout, 0)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 1)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 2)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 3)),
                         (global uint*)(arrays + pairPlaneOffset(&layout, 4)),
                         (global PendingSums*)(arrays + pairPlaneOffset(&layout, DIRECT_KERNEL_PLANES))};
    Tile tile;
    while (takeTile(&blur, &layout, scratch, nextTile, &tile)) {
        for (int channel = 0; channel < COLOURS; ++channel) {
            loadChannel(&blur, &layout, &tile, channel);
            blurPlane(&blur, &tile, &pairs);
        }
        storeTile(&blur, &layout, &tile);
    }
}
