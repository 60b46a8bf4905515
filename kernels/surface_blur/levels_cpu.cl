// One box sum a level, on a CPU. The sums of a group of eight consecutive levels are defined by
// table_terms_cpu.cl at 8 bits, and by scaled_terms_cpu.cl at 16.
//
// The kernel takes a tile in strips of 16 columns, and walks down each. For every column of the strip and
// every group, it keeps the sums over the window's rows and over all of the row's columns up to this one. A
// pixel's own sums are then the difference of two entries in its level's lane, whatever the radius: one at
// the left end of its window, put aside when that strip went by, and one at the right end. The entries may
// wrap around, since only differences count. One strip's entries stay in the first-level cache.
//
// A group is brought up to date only in the rows where a window that crosses the strip needs it. So the cost
// follows the levels near each pixel, and not those of the whole tile.

#if DEPTH == 8
#include "kernels/surface_blur/table_terms_cpu.clh"
#else
#include "kernels/surface_blur/scaled_terms_cpu.clh"
#endif

// Room on both sides of a row's masks, for reading as far as a window is wide.
#define MARGIN 16

// The arrays in a work-item's scratch. core/surface_blur/opencl/cpu_blur.cpp allows for their sizes.
typedef struct {
    int reach;             // the strips between a window's left end and its right
    int strips;            // of columns; those of pixels are `reach` fewer
    int firstGroup;        // the group in slot 0
    global Sums* columns;  // by column of the strip and slot
    global Sums* entered;  // by slot: the sums of the columns before the strip, as `columns` includes them
    global Sums* carries;  // by slot and row: the sums of the columns before the next strip
    global End* leftEnds;  // by row, a ring of `reach + 1` strips with the first repeated after the last
    global int* rowOfSlot; // the row that a slot's columns stand at
    global uint* present;  // by strip of pixels: the slots that occur in one row
    global uint* needed;   // by row and strip of columns: the slots that are read or summed through
} Walk;

INLINE Walk walkOf(const Job* job, const Tile* tile, global uchar* scratch)
{
    Walk walk;
    walk.reach = (sideOf(job) + STRIP - 1) / STRIP;
    walk.strips = (tile->size.x + STRIP - 1) / STRIP + walk.reach;
    walk.firstGroup = 0;
    walk.columns = (global Sums*)(scratch + TABLE_BYTES);
    walk.entered = walk.columns + STRIP * COLUMN_PITCH;
    walk.carries = walk.entered + SLOTS;
    walk.leftEnds = (global End*)(walk.carries + SLOTS * (tile->size.y | 1));
    walk.rowOfSlot = (global int*)(walk.leftEnds + tile->size.y * ((walk.reach + 2) * STRIP + 8));
    walk.present = (global uint*)(walk.rowOfSlot + SLOTS) + MARGIN;
    walk.needed = walk.present + walk.strips + MARGIN;
    return walk;
}

INLINE uint8 slotBits(const Job* job, const Walk* walk, global const Sample* values)
{
    const uint8 levels = as_uint8(loadWidened(values)) >> (DEPTH == 8 ? 0 : job->levelShift);
    const uint8 slots = levels / LEVELS_PER_GROUP - (DEPTH == 8 ? 0 : (uint)walk->firstGroup);
    return DEPTH == 8 ? (uint8)1 << slots : ((uint8)1 << slots) & as_uint8(slots < SLOTS);
}

INLINE void findNeeds(const Job* job, const Tile* tile, const Walk* walk, int y)
{
    global const Sample* centres = tile->values + centreOf(job, tile, 0, y);
    for (int strip = 0; strip < walk->strips - walk->reach; ++strip, centres += STRIP) {
        const uint8 eight = slotBits(job, walk, centres) | slotBits(job, walk, centres + 8);
        const uint4 four = eight.lo | eight.hi;
        const uint2 two = four.lo | four.hi;
        walk->present[strip] = two.x | two.y;
    }
    // The last vector runs over into the next row, which is written later.
    for (int strip = 0; strip < walk->strips; strip += 8) {
        uint8 needed = 0;
        for (int back = 0; back <= walk->reach; ++back)
            needed |= load_uint8(walk->present + strip - back);
        store_uint8(needed, walk->needed + y * walk->strips + strip);
    }
}

// Takes one row into a slot's columns and lets one go. `at` is the entering row's first tap, and `change` is
// added to every column. Gives the last column.
INLINE Sums slideOneRow(const Job* job, const Tile* tile, const Form* form, const Group* group, long at,
                        Sums change, global Sums* columns)
{
    const Rows taps = rowsOf(form, tile, group, at, at - sideOf(job) * tile->pitch, -1);
    Sums sums;
#pragma unroll
    for (int column = 0; column < STRIP; ++column) {
        change += widened(form, termOf(form, &taps, column, -1));
        columns[column * COLUMN_PITCH] = sums = columns[column * COLUMN_PITCH] + change;
    }
    return sums;
}

// Adds the taps from `at`, and `sign` times those from `other`.
INLINE void addTerms(const Tile* tile, const Form* form, const Group* group, long at, long other, int sign,
                     Term* terms)
{
    const Rows taps = rowsOf(form, tile, group, at, other, sign);
#pragma unroll
    for (int column = 0; column < ABREAST; ++column)
        terms[column] += termOf(form, &taps, column, sign);
}

// As `slideOneRow` for several rows, as many as a `Term` can sum. Without `slide`, no rows go.
INLINE void addRows(const Job* job, const Tile* tile, const Form* form, const Group* group, long at, int rows,
                    bool slide, Sums change, global Sums* columns)
{
    const long pitch = tile->pitch;
    for (int first = 0; first < STRIP; first += ABREAST) {
        Term terms[ABREAST] = {0};
        long tap = at + first;
        for (int row = 0; slide && row < rows; ++row, tap += pitch)
            addTerms(tile, form, group, tap, tap - sideOf(job) * pitch, -1, terms);
        for (int row = 1; !slide && row < rows; row += 2, tap += 2 * pitch)
            addTerms(tile, form, group, tap, tap + pitch, 1, terms);
        if (!slide && rows % 2 == 1)
            addTerms(tile, form, group, tap, tap, 0, terms);
#pragma unroll
        for (int column = 0; column < ABREAST; ++column)
            columns[(first + column) * COLUMN_PITCH] += change += widened(form, terms[column]);
    }
}

// Brings one slot of the strip to row `y`.
INLINE void advance(const Job* job, const Tile* tile, const Walk* walk, const Form* form, int strip, int slot,
                    int y)
{
    const Group group = groupAt(job, form, walk->firstGroup + slot);
    global Sums* columns = walk->columns + slot;
    global Sums* carry = walk->carries + slot * (tile->size.y | 1) + y;
    const int behind = y - walk->rowOfSlot[slot];
    const long end = (y + sideOf(job)) * tile->pitch + strip * STRIP;
    Sums change = *carry - walk->entered[slot];
    walk->entered[slot] = *carry;
    walk->rowOfSlot[slot] = y;

    if (behind == 1) {
        *carry = slideOneRow(job, tile, form, &group, end - tile->pitch, change, columns);
        return;
    }
    const int step = rowsPerTerm(form);
    if (behind <= job->radius) {
        for (int rows = behind; rows > 0; rows -= step, change = 0)
            addRows(job, tile, form, &group, end - rows * tile->pitch, min(rows, step), true, change,
                    columns);
    } else {
        for (int column = 0; column < STRIP; ++column)
            columns[column * COLUMN_PITCH] = *carry;
        for (int rows = sideOf(job); rows > 0; rows -= step)
            addRows(job, tile, form, &group, end - rows * tile->pitch, min(rows, step), false, 0, columns);
    }
    *carry = columns[(STRIP - 1) * COLUMN_PITCH];
}

INLINE void walkStrip(const Job* job, const Tile* tile, const Walk* walk, const Form* form, int strip)
{
    for (int slot = 0; slot < SLOTS; ++slot)
        walk->rowOfSlot[slot] = -sideOf(job);
    // The windows whose right ends are in this strip belong to the pixels from `x`.
    const int x = (strip - walk->reach) * STRIP;
    const bool hasLeftEnds = strip <= walk->strips - walk->reach;
    const int ring = walk->reach + 1;
    const int put = strip % ring * STRIP;
    const int taken = (strip + 1) % ring * STRIP + tile->margin - 1;

    global End* leftEnds = walk->leftEnds;
    for (int y = 0; y < tile->size.y; ++y, leftEnds += (ring + 1) * STRIP + 8) {
        uint needed = walk->needed[y * walk->strips + strip];
        if (needed == 0)
            continue;
        // Up and down by turns: when the slots overfill the cache, those used last are still there.
        while (needed != 0) {
            const int slot = 31 - clz(y % 2 == 0 ? needed & -needed : needed);
            advance(job, tile, walk, form, strip, slot, y);
            needed ^= 1u << slot;
        }

        global const Sample* centres = tile->values + (y + job->radius) * tile->pitch + strip * STRIP;
        if (hasLeftEnds) {
            readEnds(job, walk->columns, walk->firstGroup, centres + job->radius + 1, leftEnds + put);
            for (int index = 0; index < STRIP * sizeof(End) / sizeof(ulong8) && put == 0; ++index)
                ((global ulong8*)(leftEnds + ring * STRIP))[index] = ((global ulong8*)leftEnds)[index];
        }
        if (x >= 0)
            finishPixels(job, tile, form, walk->columns, walk->firstGroup, leftEnds + taken, x, y);
    }
}

// The lowest and the highest group that the tile's pixels can be in.
INLINE int2 groupRange(const Job* job, const Tile* tile)
{
    if (DEPTH == 8)
        return (int2)(0, SLOTS - 1);
    Sample16 low = MAXIMUM, high = 0;
    for (int y = 0; y < tile->size.y; ++y) {
        for (int x = 0; x < tile->size.x; x += 16) {
            const Sample16 values = load_Sample16(tile->values + centreOf(job, tile, x, y));
            low = min(low, values);
            high = max(high, values);
        }
    }
    int2 range = (int2)(MAXIMUM, 0);
    for (int lane = 0; lane < 16; ++lane)
        range = (int2)(min(range.x, (int)((Sample*)&low)[lane]), max(range.y, (int)((Sample*)&high)[lane]));
    return (range >> job->levelShift) / LEVELS_PER_GROUP;
}

INLINE void prepareScratch(const Job* job, int8 methodArguments, global uchar* scratch)
{
    const Form form = formOf(methodArguments, scratch);
    fillTable(job, &form);
}

INLINE void blurPlane(const Job* job, const Tile* tile, int8 methodArguments, global uchar* scratch)
{
    const Form form = formOf(methodArguments, scratch);
    Walk walk = walkOf(job, tile, scratch);
    for (int strip = -MARGIN; strip < walk.strips + MARGIN; ++strip)
        walk.present[strip] = 0;

    const int2 groups = groupRange(job, tile);
    for (walk.firstGroup = groups.x; walk.firstGroup <= groups.y; walk.firstGroup += SLOTS) {
        for (int y = 0; y < tile->size.y; ++y)
            findNeeds(job, tile, &walk, y);
        for (int strip = 0; strip < walk.strips; ++strip)
            walkStrip(job, tile, &walk, &form, strip);
    }
}
