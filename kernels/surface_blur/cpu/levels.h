#pragma once

// The level method on a CPU: one box sum for each level, in groups of consecutive levels that fill a vector.
// docs/kernels.md has a diagram, and level_taps.h the arithmetic.
//
// A plane is taken in strips of 16 columns, from the top down. For every column of the strip and every group,
// the walk keeps a prefix sum: over the window's rows, and over all the columns up to this one. A pixel's own
// sums are then the difference of two entries in its level's lane, whatever the radius: one at the left end
// of its window, put aside when that strip went by, and one at the right end. The entries may wrap around,
// since only differences count. One strip's entries stay in the first-level cache.
//
// A group is brought up to date only in the rows where a window that crosses the strip needs it. So the cost
// follows the levels near each pixel, and not those of the whole tile.

#include "kernels/surface_blur/cpu/exact_fallback.h"
#include "kernels/surface_blur/cpu/level_taps.h"

SATIN_VECTORS_BEGIN

// The columns whose partial sums fit the registers.
SATIN_CONSTANT(COLUMNS_AT_ONCE, 4);

// The state of the walk over one plane. The arrays lie in the thread's scratch.
SATIN_STRUCT(Walk)
{
    int windowStrips; // between a window's left end and its right
    int pixelStrips;
    int firstGroup;             // the group in slot 0
    SATIN_GLOBAL uint* indices; // by column of the strip: where its pixel's level is in `columns`
    SATIN_GLOBAL StagedRows* staged;
    SATIN_GLOBAL UInts* columns;   // by column of the strip, part and slot: the prefix sums
    SATIN_GLOBAL UInts* carriedIn; // by slot and part: the sums before the strip, as `columns` includes them
    SATIN_GLOBAL UInts* carries;   // by slot, row and part: the sums of the columns before the next strip
    SATIN_GLOBAL uint* ends; // a ring of strips of pixels, by row and field: their left ends, then their sums
    SATIN_GLOBAL uint* present; // by strip of pixels and row: a mask of their slots
    SATIN_GLOBAL uint* needed;  // by row: a mask of the slots that some window in the strip needs
};

SATIN_LOCAL Walk walkOf(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    const LevelArrays at = levelArraysFor(blur, plane->width, plane->height);
    Walk walk;
    walk.windowStrips = stripsIn(sideOf(blur));
    walk.pixelStrips = stripsIn(plane->width);
    walk.firstGroup = 0;
    walk.indices = (SATIN_GLOBAL uint*)arrays;
    walk.staged = (SATIN_GLOBAL StagedRows*)(arrays + at.staged);
    walk.columns = (SATIN_GLOBAL UInts*)(arrays + at.columns);
    walk.carriedIn = (SATIN_GLOBAL UInts*)(arrays + at.carriedIn);
    walk.carries = (SATIN_GLOBAL UInts*)(arrays + at.carries);
    walk.ends = (SATIN_GLOBAL uint*)(arrays + at.ends);
    walk.present = (SATIN_GLOBAL uint*)(arrays + at.present);
    walk.needed = (SATIN_GLOBAL uint*)(arrays + at.needed);
    return walk;
}

// In vectors.
SATIN_LOCAL int columnPitch(const CpuBlur* blur)
{
    return partsOf(blur) * SLOTS + COLUMN_GAP / VECTOR_BYTES;
}

// The slots of values. They are SLOTS or more where the group belongs to another pass.
SATIN_LOCAL UInts slotsOf(const CpuBlur* blur, const Walk* walk, Ints values)
{
    if (depthOf(blur) == 8)
        return asUInts(values) / (uint)INT_LANES - (uint)walk->firstGroup;
    // Multiplying by the reciprocal, rounded up, divides each of the 4,096 levels that there can be.
    const Shorts groups =
        highProducts(asShorts(values >> blur->levelShift), everyShort(65536 / (INT_LANES - 1) + 1));
    return asUInts(groups) - (uint)walk->firstGroup;
}

// A mask of the slots of a strip's pixels in one row.
SATIN_LOCAL uint slotsPresent(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip, int y)
{
    UInts bits = everyUInt(0);
    SATIN_UNROLL
    for (int column = 0; column < STRIP; column += INT_LANES) {
        const UInts slots = slotsOf(
            blur, walk, loadSamples(blur, plane->values, centreOf(blur, plane, strip * STRIP + column, y)));
        bits |= (everyUInt(1) << (slots % (uint)SLOTS)) & asUInts(slots < (uint)SLOTS);
    }
    return bitsInAnyLane(bits);
}

// A strip of pixels needs its slots in every strip that its windows cross.
SATIN_LOCAL void findNeededSlots(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip)
{
    const int pitch = maskPitch(plane->height);
    for (int y = 0; strip < walk->pixelStrips && y < plane->height; ++y)
        walk->present[strip * pitch + y] = slotsPresent(blur, plane, walk, strip, y);
    for (int y = 0; y < plane->height; y += INT_LANES) {
        UInts needed = everyUInt(0);
        for (int each = max(strip - walk->windowStrips, 0); each <= min(strip, walk->pixelStrips - 1); ++each)
            needed |= loadVector(walk->present + (each * pitch + y));
        storeVector(needed, walk->needed + y);
    }
}

// Adds so many staged pairs of rows to a slot's columns, and `change` to every column too. Gives the last.
SATIN_LOCAL GroupSums addStagedPairs(const CpuBlur* blur, const Walk* walk, int slot, int count,
                                     GroupSums change)
{
    SATIN_GLOBAL UInts* entries = walk->columns + slot;
    GroupSums sums = change;
    SATIN_KEEP_LOOP
    for (int first = 0; first < STRIP; first += COLUMNS_AT_ONCE) {
        SATIN_ARRAY(Partial, partials, COLUMNS_AT_ONCE);
        SATIN_UNROLL
        for (int column = 0; column < COLUMNS_AT_ONCE; ++column) // NOLINT(*-loop-convert)
            partials[column].weights = partials[column].moments = everyUInt(0);
        for (int index = 0; index < count; ++index) {
            SATIN_UNROLL
            for (int column = 0; column < COLUMNS_AT_ONCE; ++column)
                addStagedTaps(blur, &partials[column], walk->staged + index, first + column);
        }
        SATIN_UNROLL
        for (int column = 0; column < COLUMNS_AT_ONCE; ++column, entries += columnPitch(blur)) {
            change = combined(change, 1, widened(partials[column]));
            sums = combined(loadSums(blur, entries, SLOTS), 1, change);
            storeSums(blur, sums, entries, SLOTS);
        }
    }
    return sums;
}

// Brings one slot of the strip to row `y`: by sliding if it is a few rows behind, and otherwise by summing
// the window's rows afresh.
SATIN_LOCAL void advance(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip, int slot,
                         int y, int behind)
{
    const int group = walk->firstGroup + slot;
    const Int64 pitch = plane->pitch;
    const Int64 top = y * pitch + strip * STRIP;
    const Int64 end = top + sideOf(blur) * pitch;
    SATIN_GLOBAL UInts* carry = walk->carries + (slot * (plane->height | 1) + y) * partsOf(blur);
    SATIN_GLOBAL UInts* carriedIn = walk->carriedIn + slot * partsOf(blur);
    const GroupSums before = loadSums(blur, carriedIn, 1);
    GroupSums change = combined(loadSums(blur, carry, 1), -1, before);
    storeSums(blur, loadSums(blur, carry, 1), carriedIn, 1);
    if (behind == 1) {
        stageRows(blur, plane, group, end - pitch, top - pitch, -1, walk->staged);
        storeSums(blur, addStagedPairs(blur, walk, slot, 1, change), carry, 1);
        return;
    }

    const bool slides = behind <= blur->radius;
    for (int column = 0; !slides && column < STRIP; ++column)
        storeSums(blur, before, walk->columns + column * columnPitch(blur) + slot, SLOTS);
    // A fresh window pairs its rows from both ends, and its middle row with nothing.
    for (int left = slides ? behind : blur->radius + 1; left > 0; change = combined(change, -1, change)) {
        const int count = min(left, (int)MOST_STAGED);
        for (int index = 0; index < count; ++index, --left) {
            const int freshSign = left > blur->radius ? 0 : 1;
            stageRows(blur, plane, group, end - left * pitch, top + (slides ? -left : left - 1) * pitch,
                      slides ? -1 : freshSign, walk->staged + index);
        }
        storeSums(blur, addStagedPairs(blur, walk, slot, count, change), carry, 1);
    }
}

// The first row of ends in a strip of pixels.
SATIN_LOCAL SATIN_GLOBAL uint* endsOf(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip)
{
    const int ring = walk->windowStrips + 1;
    return walk->ends + (strip + ring) % ring * plane->height * fieldsOf(blur) * STRIP;
}

// Reads each column's entries at the level of one of the pixels from `x`. The first `split` go to `firstEnds`
// and the rest to `laterEnds`, both by column. Right ends are stored less the left ends that are there.
SATIN_LOCAL void readEnds(const CpuBlur* blur, const Plane* plane, const Walk* walk, int x, int y,
                          bool areRight, int split, SATIN_GLOBAL uint* firstEnds,
                          SATIN_GLOBAL uint* laterEnds)
{
    SATIN_UNROLL
    for (int column = 0; column < STRIP; column += INT_LANES) {
        const Ints centres = loadSamples(blur, plane->values, centreOf(blur, plane, x + column, y));
        UInts indices = asUInts(depthOf(blur) == 8 ? centres : centres >> blur->levelShift) -
                        (uint)(walk->firstGroup * levelsPerGroup(blur));
        if (depthOf(blur) == 16)
            indices += slotsOf(blur, walk, centres);
        // For another pass, any valid index will do.
        storeVector(indices % (uint)(SLOTS * INT_LANES), walk->indices + column);
    }
    SATIN_UNROLL
    for (int column = 0; column < STRIP; ++column) {
        SATIN_GLOBAL const uint* entries =
            (SATIN_GLOBAL const uint*)(walk->columns + column * columnPitch(blur)) + walk->indices[column];
        SATIN_GLOBAL uint* ends = (column < split ? firstEnds : laterEnds) + column;
        SATIN_UNROLL
        for (int field = 0; field < fieldsOf(blur); ++field) {
            const uint entry = entries[field % partsOf(blur) * SLOTS * INT_LANES + field / partsOf(blur)];
            ends[field * STRIP] = areRight ? entry - ends[field * STRIP] : entry;
        }
    }
}

SATIN_LOCAL void walkStrip(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip)
{
    SATIN_ARRAY(int, rowOfSlot, SLOTS);
    for (int slot = 0; slot < SLOTS; ++slot) // NOLINT(*-loop-convert): OpenCL C reads this too.
        rowOfSlot[slot] = -sideOf(blur);
    // A left end is the entry of the last column before a window.
    const int split = marginOf(blur) - 1;
    SATIN_GLOBAL uint* firstEnds = endsOf(blur, plane, walk, strip - 1) + STRIP - split;
    SATIN_GLOBAL uint* laterEnds = endsOf(blur, plane, walk, strip) - split;
    const int closed = strip - walk->windowStrips;
    SATIN_GLOBAL uint* rightEnds = endsOf(blur, plane, walk, closed);
    for (int y = 0; y < plane->height; ++y) {
        uint needed = walk->needed[y];
        if (needed == 0)
            continue;
        // Even rows go from the lowest slot up, and odd rows from the highest down. When the slots overfill
        // the cache, a row so starts with those that are still there.
        while (needed != 0) {
            const int slot = y % 2 == 0 ? lowestBitOf(needed) : highestBitOf(needed);
            advance(blur, plane, walk, strip, slot, y, y - rowOfSlot[slot]);
            rowOfSlot[slot] = y;
            needed ^= 1u << slot;
        }
        const int row = y * fieldsOf(blur) * STRIP;
        if (strip <= walk->pixelStrips)
            readEnds(blur, plane, walk, strip * STRIP - split, y, false, split, firstEnds + row,
                     laterEnds + row);
        if (closed >= 0)
            readEnds(blur, plane, walk, closed * STRIP, y, true, 0, rightEnds + row, rightEnds + row);
    }
}

// Those of another pass mean nothing, and must not overflow.
SATIN_LOCAL GroupSums windowSums(const CpuBlur* blur, SATIN_GLOBAL const uint* fields, Ints isInPass)
{
    const GroupSums all = loadSums(blur, (SATIN_GLOBAL const UInts*)fields, STRIP / INT_LANES);
    const UInts mask = asUInts(isInPass);
    const GroupSums sums = {all.weights & mask, all.moments & mask, all.coarseWeights & mask,
                            all.coarseMoments & mask};
    return sums;
}

// Writes the results of those pixels from (x, y) that belong to this pass, from their windows' sums.
SATIN_LOCAL void finishPixels(const CpuBlur* blur, const Plane* plane, const Walk* walk, int x, int y,
                              SATIN_GLOBAL const uint* fields)
{
    const int centre = centreOf(blur, plane, x, y);
    const Ints centres = loadSamples(blur, plane->values, centre);
    const bool hasPasses = depthOf(blur) == 16 || SLOTS * INT_LANES < 256;
    const Ints isInPass = hasPasses ? slotsOf(blur, walk, centres) < (uint)SLOTS : everyInt(-1);
    const GroupSums sums = windowSums(blur, fields, isInPass);
    Ints means = depthOf(blur) == 8
                     ? meansAtEightBits(blur, centres, sums)
                     : interpolatedResult(
                           &blur->scale, sideOf(blur) * sideOf(blur), centres, sumsAtLevel(blur, sums),
                           sumsAtLevel(blur, windowSums(blur, fields + partsOf(blur) * STRIP, isInPass)));
    SATIN_GLOBAL uchar* results = plane->results + (y * plane->pitch + x) * (depthOf(blur) / 8);
    means = isInPass != 0 ? means : loadWidened(depthOf(blur), results);
    storeNarrowed(depthOf(blur), means, results);

    if (depthOf(blur) == 8)
        return;
    const Ints isShown = blur->weighsAlpha ? loadSamples(blur, plane->alphas, centre) != 0 : everyInt(-1);
    const UInts lanes =
        asUInts((means == NEEDS_FALLBACK) & isShown) & (everyUInt(1) << asUInts(laneNumbers()));
    for (uint unsafe = bitsInAnyLane(lanes); unsafe != 0; unsafe &= unsafe - 1) {
        const int lane = lowestBitOf(unsafe);
        ((SATIN_GLOBAL ushort*)results)[lane] = (ushort)sumWindow(blur, plane, x + lane, y);
    }
}

SATIN_LOCAL void finishStrip(const CpuBlur* blur, const Plane* plane, const Walk* walk, int strip)
{
    SATIN_GLOBAL const uint* fields = endsOf(blur, plane, walk, strip);
    for (int y = 0; y < plane->height; ++y, fields += fieldsOf(blur) * STRIP) {
        if (walk->present[strip * maskPitch(plane->height) + y] == 0)
            continue;
        SATIN_KEEP_LOOP
        for (int column = 0; column < STRIP; column += INT_LANES)
            finishPixels(blur, plane, walk, strip * STRIP + column, y, fields + column);
    }
}

// Each pass takes SLOTS groups, and finishes the pixels whose values lie in them.
SATIN_LOCAL void sumByLevel(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    const bool isDeep = depthOf(blur) == 16;
    ushort lowest = isDeep ? 65535 : 0;
    ushort highest = isDeep ? 0 : 255;
    for (int y = 0; isDeep && y < plane->height; ++y) {
        SATIN_GLOBAL const ushort* centres =
            (SATIN_GLOBAL const ushort*)plane->values + centreOf(blur, plane, 0, y);
        for (int x = 0; x < plane->width; ++x) {
            lowest = centres[x] < lowest ? centres[x] : lowest;
            highest = centres[x] > highest ? centres[x] : highest;
        }
    }
    const int shift = isDeep ? blur->levelShift : 0;
    Walk walk = walkOf(blur, plane, arrays);
    for (walk.firstGroup = (lowest >> shift) / levelsPerGroup(blur);
         walk.firstGroup <= (highest >> shift) / levelsPerGroup(blur); walk.firstGroup += SLOTS) {
        for (int strip = 0; strip < walk.pixelStrips + walk.windowStrips; ++strip) {
            findNeededSlots(blur, plane, &walk, strip);
            walkStrip(blur, plane, &walk, strip);
            if (strip >= walk.windowStrips)
                finishStrip(blur, plane, &walk, strip - walk.windowStrips);
        }
    }
}

SATIN_VECTORS_END
