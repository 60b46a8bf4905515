// The level method on a CPU: one box sum for each level, in groups of eight consecutive levels that fill a
// vector. docs/kernels.md has a diagram.
//
// The kernel takes a tile in strips of 16 columns, and walks down each. For every column of the strip and
// every group, it keeps a prefix sum: over the window's rows, and over all the columns up to this one. A
// pixel's own sums are then the difference of two entries in its level's lane, whatever the radius: one at
// the left end of its window, put aside when that strip went by, and one at the right end. The entries
// may wrap around, since only differences count. One strip's entries stay in the first-level cache.
//
// A group is brought up to date only in the rows where a window that crosses the strip needs it. So the cost
// follows the levels near each pixel, and not those of the whole tile.
//
// That is the cheaper way where few levels lie near each other. Where many do, and a tap fits a byte, the
// plane goes to byte_levels.h instead.
//
// The tap arithmetic of each depth is in a header of its own, which defines:
//
//   Arithmetic  its constants, which `arithmeticOf` makes from the host's `LevelArguments`
//   Group       what it needs to know about one group of levels, from `groupAt`
//   Rows        two rows of taps, from `rowsOf`
//   Partial     the weights and moments that one tap of each of those rows adds to a group, from `partialOf`.
//               They are narrow: `rowsPerPartial` of them can be summed, in COLUMNS_AT_ONCE columns
//   Sums        a group's weights and moments in full, to which a Partial is `widened`
//   End         the part of Sums that one pixel needs. `readEnds` picks out a strip's left ends, and
//               `finishPixels` subtracts them from the right ends and writes the results

#if DEPTH == 8
#include "kernels/surface_blur/byte_levels.h"
#include "kernels/surface_blur/level_taps8_cpu.clh"
#else
#include "kernels/surface_blur/level_taps16_cpu.clh"
#endif

// The host defines LEVEL_BYTES, and sizes the arrays by it.
#define LEVELS_READ (DEPTH / 8)
STATIC_ASSERT(sumsHaveTheHostsSize, sizeof(Sums) == LANES * LEVEL_BYTES);
STATIC_ASSERT(endsHaveTheHostsSize, sizeof(End) == LEVELS_READ * LEVEL_BYTES);

// The state of the walk over one plane. The arrays lie in the work-item's scratch.
typedef struct {
    int windowStrips;       // between a window's left end and its right
    int strips;             // of columns; those of pixels are `windowStrips` fewer
    int firstGroup;         // the group in slot 0
    global Sums* columns;   // by column of the strip and slot: the prefix sums
    global Sums* carriedIn; // by slot: the sums of the columns before the strip, as `columns` includes them
    global Sums* carries;   // by slot and row: the sums of the columns before the next strip
    global End* leftEnds;   // by row, a ring of `windowStrips + 1` strips
    global int* rowOfSlot;  // the row that a slot's columns were last brought to
    global uint* present;   // by strip of pixels: a mask of the slots that occur in one row
    global uint* needed;    // by row and strip of columns: a mask of the slots that some window there needs
} Walk;

INLINE Walk walkOf(const Blur* blur, const Tile* tile, global uchar* arrays)
{
    const LevelArrays at = levelArraysFor(tile->size.x, tile->size.y, sideOf(blur), LEVEL_BYTES, LEVELS_READ);
    Walk walk;
    walk.windowStrips = stripsIn(sideOf(blur));
    walk.strips = stripsIn(tile->size.x) + walk.windowStrips;
    walk.firstGroup = 0;
    walk.columns = (global Sums*)(arrays + at.columns);
    walk.carriedIn = (global Sums*)(arrays + at.carriedIn);
    walk.carries = (global Sums*)(arrays + at.carries);
    walk.leftEnds = (global End*)(arrays + at.leftEnds);
    walk.rowOfSlot = (global int*)(arrays + at.rowOfSlot);
    walk.present = (global uint*)(arrays + at.present);
    walk.needed = (global uint*)(arrays + at.needed);
    return walk;
}

// For each of eight values, the bit of its slot; or none, if its group belongs to another pass.
INLINE uint8 slotBits(const Blur* blur, const Walk* walk, global const Sample* values)
{
    const uint8 levels = as_uint8(loadWidened(values)) >> (DEPTH == 8 ? 0 : blur->levelShift);
    const uint8 slots = levels / LEVELS_PER_GROUP - (DEPTH == 8 ? 0 : (uint)walk->firstGroup);
    return DEPTH == 8 ? (uint8)1 << slots : ((uint8)1 << slots) & as_uint8(slots < SLOTS);
}

// Fills row `y` of `needed`. A strip of pixels needs its slots in every strip that its windows cross.
INLINE void findNeededSlots(const Blur* blur, const Tile* tile, const Walk* walk, int y)
{
    global const Sample* centres = tile->values + centreOf(blur, tile, 0, y);
    for (int strip = 0; strip < walk->strips - walk->windowStrips; ++strip, centres += STRIP) {
        const uint8 eight = slotBits(blur, walk, centres) | slotBits(blur, walk, centres + 8);
        const uint4 four = eight.lo | eight.hi;
        const uint2 two = four.lo | four.hi;
        walk->present[strip] = two.x | two.y;
    }
    // The last vector runs over into the next row, which is written later.
    for (int strip = 0; strip < walk->strips; strip += 8) {
        uint8 needed = 0;
        for (int back = 0; back <= walk->windowStrips; ++back)
            needed |= load_uint8(walk->present + strip - back);
        store_uint8(needed, walk->needed + y * walk->strips + strip);
    }
}

// Whether a row of a strip needs more than so many slots, on average over a sample of the rows.
INLINE bool needsMoreSlots(const Blur* blur, const Tile* tile, const Walk* walk, int slots)
{
    int excess = 0;
    for (int y = 0; y < tile->size.y; y += 16) {
        findNeededSlots(blur, tile, walk, y);
        for (int strip = 0; strip < walk->strips; ++strip)
            excess += (int)popcount(walk->needed[y * walk->strips + strip]) - slots;
    }
    return excess > 0;
}

// Moves a slot's window down by one row: adds the row whose first tap is `at`, and subtracts the row that
// leaves. `change` is added to every column too. Gives the last column.
INLINE Sums slideOneRow(const Blur* blur, const Tile* tile, const Arithmetic* arithmetic, const Group* group,
                        long at, Sums change, global Sums* columns)
{
    const Rows taps = rowsOf(arithmetic, tile, group, at, at - sideOf(blur) * tile->pitch, -1);
    Sums sums;
#pragma unroll
    for (int column = 0; column < STRIP; ++column) {
        change += widened(partialOf(arithmetic, &taps, column, -1));
        columns[column * COLUMN_PITCH] = sums = columns[column * COLUMN_PITCH] + change;
    }
    return sums;
}

// Adds the taps from `at`, and `sign` times those from `other`.
INLINE void addTwoRows(const Tile* tile, const Arithmetic* arithmetic, const Group* group, long at,
                       long other, int sign, Partial* partials)
{
    const Rows taps = rowsOf(arithmetic, tile, group, at, other, sign);
#pragma unroll
    for (int column = 0; column < COLUMNS_AT_ONCE; ++column)
        partials[column] += partialOf(arithmetic, &taps, column, sign);
}

// As `slideOneRow` for several rows, as many as a `Partial` can sum. Without `slide`, no rows are subtracted.
INLINE void addRows(const Blur* blur, const Tile* tile, const Arithmetic* arithmetic, const Group* group,
                    long at, int rows, bool slide, Sums change, global Sums* columns)
{
    const long pitch = tile->pitch;
    for (int first = 0; first < STRIP; first += COLUMNS_AT_ONCE) {
        Partial partials[COLUMNS_AT_ONCE] = {0};
        long tap = at + first;
        for (int row = 0; slide && row < rows; ++row, tap += pitch)
            addTwoRows(tile, arithmetic, group, tap, tap - sideOf(blur) * pitch, -1, partials);
        for (int row = 1; !slide && row < rows; row += 2, tap += 2 * pitch)
            addTwoRows(tile, arithmetic, group, tap, tap + pitch, 1, partials);
        if (!slide && rows % 2 == 1)
            addTwoRows(tile, arithmetic, group, tap, tap, 0, partials);
#pragma unroll
        for (int column = 0; column < COLUMNS_AT_ONCE; ++column) {
            change += widened(partials[column]);
            columns[(first + column) * COLUMN_PITCH] += change;
        }
    }
}

// Brings one slot of the strip to row `y`: by sliding if it is a few rows behind, and otherwise by summing
// the window's rows afresh.
INLINE void advance(const Blur* blur, const Tile* tile, const Walk* walk, const Arithmetic* arithmetic,
                    int strip, int slot, int y)
{
    const Group group = groupAt(blur, arithmetic, walk->firstGroup + slot);
    global Sums* columns = walk->columns + slot;
    global Sums* carry = walk->carries + slot * carriesPitch(tile->size.y) + y;
    const int behind = y - walk->rowOfSlot[slot];
    const long end = (y + sideOf(blur)) * tile->pitch + strip * STRIP;
    Sums change = *carry - walk->carriedIn[slot];
    walk->carriedIn[slot] = *carry;
    walk->rowOfSlot[slot] = y;

    if (behind == 1) {
        *carry = slideOneRow(blur, tile, arithmetic, &group, end - tile->pitch, change, columns);
        return;
    }
    const int step = rowsPerPartial(arithmetic);
    if (behind <= blur->radius) {
        for (int rows = behind; rows > 0; rows -= step, change = 0)
            addRows(blur, tile, arithmetic, &group, end - rows * tile->pitch, min(rows, step), true, change,
                    columns);
    } else {
        for (int column = 0; column < STRIP; ++column)
            columns[column * COLUMN_PITCH] = *carry;
        for (int rows = sideOf(blur); rows > 0; rows -= step)
            addRows(blur, tile, arithmetic, &group, end - rows * tile->pitch, min(rows, step), false, 0,
                    columns);
    }
    *carry = columns[(STRIP - 1) * COLUMN_PITCH];
}

INLINE void walkStrip(const Blur* blur, const Tile* tile, const Walk* walk, const Arithmetic* arithmetic,
                      int strip)
{
    for (int slot = 0; slot < SLOTS; ++slot)
        walk->rowOfSlot[slot] = -sideOf(blur);
    // The windows whose right ends are in this strip belong to the pixels from `x`.
    const int x = (strip - walk->windowStrips) * STRIP;
    const bool hasLeftEnds = strip <= walk->strips - walk->windowStrips;
    const int ring = walk->windowStrips + 1;
    const int storeAt = (strip % ring) * STRIP;
    const int loadAt = ((strip + 1) % ring) * STRIP + tile->margin - 1;

    global End* leftEnds = walk->leftEnds;
    for (int y = 0; y < tile->size.y; ++y, leftEnds += leftEndsPitch(walk->windowStrips)) {
        uint needed = walk->needed[y * walk->strips + strip];
        if (needed == 0)
            continue;
        // Even rows go from the lowest slot up, and odd rows from the highest down. When the slots overfill
        // the cache, a row so starts with those that are still there.
        while (needed != 0) {
            const uint lowestBit = needed & -needed;
            const int slot = 31 - clz(y % 2 == 0 ? lowestBit : needed);
            advance(blur, tile, walk, arithmetic, strip, slot, y);
            needed ^= 1u << slot;
        }

        global const Sample* centres = tile->values + (y + blur->radius) * tile->pitch + strip * STRIP;
        if (hasLeftEnds) {
            readEnds(blur, walk->columns, walk->firstGroup, centres + blur->radius + 1, leftEnds + storeAt);
            // The ring's first strip is repeated after its last.
            const int vectors = STRIP * sizeof(End) / sizeof(ulong8);
            for (int index = 0; index < vectors && storeAt == 0; ++index)
                ((global ulong8*)(leftEnds + ring * STRIP))[index] = ((global ulong8*)leftEnds)[index];
        }
        if (x >= 0)
            finishPixels(blur, tile, arithmetic, walk->columns, walk->firstGroup, leftEnds + loadAt, x, y);
    }
}

// The lowest and the highest group that the tile's pixels can be in.
INLINE int2 groupRange(const Blur* blur, const Tile* tile)
{
    if (DEPTH == 8)
        return (int2)(0, SLOTS - 1);
    Sample16 low = MAXIMUM, high = 0;
    for (int y = 0; y < tile->size.y; ++y) {
        for (int x = 0; x < tile->size.x; x += 16) {
            const Sample16 values = load_Sample16(tile->values + centreOf(blur, tile, x, y));
            low = min(low, values);
            high = max(high, values);
        }
    }
    int2 range = (int2)(MAXIMUM, 0);
    for (int lane = 0; lane < 16; ++lane)
        range = (int2)(min(range.x, (int)((Sample*)&low)[lane]), max(range.y, (int)((Sample*)&high)[lane]));
    return (range >> blur->levelShift) / LEVELS_PER_GROUP;
}

// Each pass takes SLOTS groups, and finishes the pixels whose values lie in them.
INLINE void blurPlane(const Blur* blur, const Tile* tile, const Arithmetic* arithmetic,
                      MAYBE_UNUSED const LevelArguments* arguments, global uchar* arrays)
{
    Walk walk = walkOf(blur, tile, arrays);
    for (int strip = -MASK_MARGIN; strip < walk.strips + MASK_MARGIN; ++strip)
        walk.present[strip] = 0;
#if DEPTH == 8
    if (SUMS == SUMS_NARROW && !WEIGH_ALPHA && arguments->bytes.bandRows > 0 &&
        needsMoreSlots(blur, tile, &walk, arguments->mostSlots)) {
        const BytePlane plane = BYTE_PLANE(*tile);
        sumBytesByLevel(arguments->bytes, &plane, arrays + arguments->bandArrays);
        return;
    }
#endif

    const int2 groups = groupRange(blur, tile);
    for (walk.firstGroup = groups.x; walk.firstGroup <= groups.y; walk.firstGroup += SLOTS) {
        for (int y = 0; y < tile->size.y; ++y)
            findNeededSlots(blur, tile, &walk, y);
        for (int strip = 0; strip < walk.strips; ++strip)
            walkStrip(blur, tile, &walk, arithmetic, strip);
    }
}

CPU_KERNEL blurTiles(BLUR_PARAMETERS, TileLayout layout, global uchar* scratch, global int* nextTile,
                     LevelArguments arguments)
{
    const Blur blur = BLUR;
    global uchar* arrays = ownScratch(&layout, scratch) + layout.methodOffset;
    const Arithmetic arithmetic = arithmeticOf(&blur, arguments, arrays);
    Tile tile;
    while (takeTile(&blur, &layout, scratch, nextTile, &tile)) {
        for (int channel = 0; channel < COLOURS; ++channel) {
            loadChannel(&blur, &layout, &tile, channel);
            blurPlane(&blur, &tile, &arithmetic, &arguments, arrays);
        }
        storeTile(&blur, &layout, &tile);
    }
}
