#pragma once

// The level method for the taps of byte_rows.h, where many levels lie near each other. Each level has a
// summed-area table (Crow, 1984) of its taps' weights and moments, so the sums of any box are four corners,
// added and subtracted. Three things keep that cheap:
//
// - The tables have an entry only for every band of a few rows. A pixel takes the box between the band edges
//   that are nearest to the top and the bottom of its window. The rows by which that box is too small or too
//   large are then summed directly, by byte_rows.h.
// - Only one row of entries exists at a time, 16 columns wide, so it stays in the first-level cache. A tile
//   is taken in such strips, from the top down, and each pixel reads a corner when the walk passes it.
// - A group of levels is brought up to date only where the box of a pixel in that group lies. Elsewhere its
//   entries go stale and wrap around, which is harmless since only differences within a box are used.
//
// An entry is a 64-bit word. Its low half is the weight, and its high half the moment about the level.

#include "kernels/surface_blur/cpu/byte_rows.h"

SATIN_VECTORS_BEGIN

SATIN_CONSTANT(GROUP_LEVELS, 16);
// The vectors that hold what a tap adds to a group, in 16-bit lanes. The group's entries take twice as many.
SATIN_CONSTANT(TAP_VECTORS, GROUP_LEVELS / INT_LANES);
SATIN_CONSTANT(COLUMN_VECTORS, BAND_COLUMN_WORDS / LONG_LANES);
// The columns whose partial sums fit the registers.
SATIN_CONSTANT(BAND_COLUMNS, 8 / TAP_VECTORS);
SATIN_CONSTANT(BLOCK_STRIPS, VECTOR_BYTES / STRIP);

// The state of the walk over one plane. The arrays lie in the thread's scratch.
SATIN_STRUCT(BandWalk)
{
    int windowStrips; // between a box's left corners and its right ones
    int strips;
    int bands;
    SATIN_GLOBAL Shorts* table;   // what a tap adds to a vector of levels, by its difference from the first
    SATIN_GLOBAL ULongs* columns; // by column of the strip and level: the entries
    SATIN_GLOBAL ULongs* carries; // by band and level: the sums of the band before the strip
    SATIN_GLOBAL UInt64* boxes;   // a ring of strips of pixels, by row: their corners so far
    SATIN_GLOBAL uint* needed;    // by strip and band: a mask of the groups of the boxes there
};

SATIN_LOCAL BandWalk bandWalkOf(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    const BandArrays at = bandArraysFor(blur, plane->width, plane->height);
    BandWalk walk;
    walk.windowStrips = stripsIn(sideOf(blur));
    walk.strips = (plane->width + VECTOR_BYTES - 1) / VECTOR_BYTES * BLOCK_STRIPS + walk.windowStrips;
    walk.bands = bandsIn(blur, plane->height);
    walk.table = (SATIN_GLOBAL Shorts*)arrays + TAP_TABLE_ZERO;
    walk.columns = (SATIN_GLOBAL ULongs*)(arrays + at.columns);
    walk.carries = (SATIN_GLOBAL ULongs*)(arrays + at.carries);
    walk.boxes = (SATIN_GLOBAL UInt64*)(arrays + at.boxes);
    walk.needed = (SATIN_GLOBAL uint*)(arrays + at.needed);
    return walk;
}

// The first numbers of an entry's pairs are the words of the vector's lower levels, and the second of its
// upper.
SATIN_LOCAL void fillTapTable(const CpuBlur* blur, const BandWalk* walk)
{
    const Ints lanes = laneNumbers();
    const Shorts levels = pairsOf(lanes >> 1, (lanes >> 1) + LONG_LANES);
    const Shorts isMoment = asShorts(-(lanes & 1));
    for (int difference = -TAP_TABLE_ZERO; difference < TAP_TABLE_ZERO; ++difference) {
        const Shorts differences = everyShort(difference) - levels;
        const Shorts weights =
            subtractToZero(everyShort(blur->peak), shortMagnitudes(differences) * (ushort)blur->slope);
        walk->table[difference] = (weights & ~isMoment) | (weights * differences & isMoment);
    }
}

// The band whose top edge is nearest to that of row `y`.
SATIN_LOCAL int nearestBand(const CpuBlur* blur, int y)
{
    return (y + blur->bandRows / 2) / blur->bandRows;
}

// The first row, not counting negative ones, that is nearer to the next band than to this.
SATIN_LOCAL int firstRowPast(const CpuBlur* blur, int band)
{
    return (band + 1) * blur->bandRows - blur->bandRows / 2;
}

// Notes the groups of a block's pixels in the band where their boxes start, in every strip that they cross.
SATIN_LOCAL void noteGroupsOfBlock(const CpuBlur* blur, const Plane* plane, const BandWalk* walk, int x,
                                   int band)
{
    UInts groups = everyUInt(0);
    for (int y = max(0, firstRowPast(blur, band - 1)); y < min(plane->height, firstRowPast(blur, band));
         ++y) {
        const UInts centres = loadVector(plane->values + centreOf(blur, plane, x, y));
        SATIN_UNROLL
        for (int byte = 0; byte < 4; ++byte)
            groups |= everyUInt(1) << (((centres >> (8 * byte)) & 0xFFu) / (uint)GROUP_LEVELS);
    }
    for (int part = 0; part < BLOCK_STRIPS; ++part) {
        const uint* words = (const uint*)&groups + 4 * part;
        SATIN_GLOBAL uint* needed = walk->needed + ((x / STRIP + part) * walk->bands + band);
        for (int strip = 0; strip <= walk->windowStrips; ++strip)
            needed[strip * walk->bands] |= words[0] | words[1] | words[2] | words[3];
    }
}

SATIN_LOCAL void findNeededGroups(const CpuBlur* blur, const Plane* plane, const BandWalk* walk)
{
    for (int index = 0; index < walk->strips * walk->bands; ++index)
        walk->needed[index] = 0;
    for (int band = 0; band <= nearestBand(blur, plane->height - 1); ++band) {
        for (int x = 0; x < plane->width; x += VECTOR_BYTES)
            noteGroupsOfBlock(blur, plane, walk, x, band);
    }
    // Each mask spreads down over a box's height, in steps that double.
    const int boxBands = (sideOf(blur) + blur->bandRows - 1) / blur->bandRows;
    for (int strip = 0; strip < walk->strips; ++strip) {
        SATIN_GLOBAL uint* needed = walk->needed + strip * walk->bands;
        for (int spread = 1; spread < boxBands; spread *= 2) {
            const int step = min(spread, boxBands - spread);
            for (int band = walk->bands - 1; band >= step; --band)
                needed[band] |= needed[band - step];
        }
    }
}

// Moves one group's entries down over a band of a strip, whose first tap is `taps`.
SATIN_LOCAL void addBand(const CpuBlur* blur, const BandWalk* walk, SATIN_GLOBAL const uchar* taps, int pitch,
                         int band, int group)
{
    SATIN_GLOBAL const Shorts* table = walk->table - group * GROUP_LEVELS;
    SATIN_GLOBAL ULongs* carry = walk->carries + (band * COLUMN_VECTORS + group * 2 * TAP_VECTORS);
    SATIN_GLOBAL ULongs* entries = walk->columns + group * 2 * TAP_VECTORS;
    SATIN_ARRAY(ULongs, sums, 2 * TAP_VECTORS);
    SATIN_UNROLL
    for (int index = 0; index < 2 * TAP_VECTORS; ++index)
        sums[index] = carry[index];
    SATIN_KEEP_LOOP
    for (int first = 0; first < STRIP; first += BAND_COLUMNS, entries += BAND_COLUMNS * COLUMN_VECTORS) {
        SATIN_ARRAY(Shorts, partials, BAND_COLUMNS * TAP_VECTORS);
        SATIN_GLOBAL const uchar* tap = taps + first;
        SATIN_UNROLL
        for (int index = 0; index < BAND_COLUMNS * TAP_VECTORS; ++index)
            partials[index] = (table - index % TAP_VECTORS * INT_LANES)[tap[index / TAP_VECTORS]];
        for (int row = 1; row < blur->bandRows; ++row) {
            tap += pitch;
            SATIN_UNROLL
            for (int index = 0; index < BAND_COLUMNS * TAP_VECTORS; ++index)
                partials[index] += (table - index % TAP_VECTORS * INT_LANES)[tap[index / TAP_VECTORS]];
        }
        SATIN_UNROLL
        for (int each = 0; each < 2 * BAND_COLUMNS * TAP_VECTORS; ++each) {
            const int index = each % (2 * TAP_VECTORS);
            sums[index] += asULongs(signedHalves(partials[each / 2], each % 2 == 1));
            entries[each / (2 * TAP_VECTORS) * COLUMN_VECTORS + index] += sums[index];
        }
    }
    SATIN_UNROLL
    for (int index = 0; index < 2 * TAP_VECTORS; ++index)
        carry[index] = sums[index];
}

// The first row of boxes in a strip of pixels.
SATIN_LOCAL SATIN_GLOBAL UInt64* boxesOf(const Plane* plane, const BandWalk* walk, int strip)
{
    const int ring = walk->windowStrips + BLOCK_STRIPS;
    return walk->boxes + (strip + ring) % ring * plane->height * STRIP;
}

// The pixels whose boxes have their left or their right corners in the strip's columns. The first `split` of
// them lie in one strip of pixels, and the rest in the next. Each pointer is indexed by the column.
SATIN_STRUCT(Corners)
{
    SATIN_GLOBAL const uchar* centres;
    SATIN_GLOBAL UInt64* firstBoxes;
    SATIN_GLOBAL UInt64* laterBoxes;
    int split;
};

// Adds `sign` times each column's entry, at the level of its pixel, to that pixel's box.
SATIN_LOCAL void addCorners(const Plane* plane, const BandWalk* walk, const Corners* corners, int y, int sign,
                            bool startsBox)
{
    SATIN_GLOBAL const uchar* centres = corners->centres + y * plane->pitch;
    SATIN_GLOBAL UInt64* firstBoxes = corners->firstBoxes + y * STRIP;
    SATIN_GLOBAL UInt64* laterBoxes = corners->laterBoxes + y * STRIP;
    SATIN_UNROLL
    for (int column = 0; column < STRIP; ++column) {
        const UInt64 entry =
            ((SATIN_GLOBAL const UInt64*)walk->columns + column * BAND_COLUMN_WORDS)[centres[column]];
        SATIN_GLOBAL UInt64* box = (column < corners->split ? firstBoxes : laterBoxes) + column;
        *box = (startsBox ? 0 : *box) + (sign > 0 ? entry : -entry);
    }
}

SATIN_LOCAL void walkBands(const CpuBlur* blur, const Plane* plane, const BandWalk* walk, int strip)
{
    // A box's left corners are the entries of the last column before its window.
    const int split = marginOf(blur) - 1;
    const Corners left = {plane->values + centreOf(blur, plane, strip * STRIP - split, 0),
                          boxesOf(plane, walk, strip - 1) + STRIP - split,
                          boxesOf(plane, walk, strip) - split, split};
    const int closed = strip - walk->windowStrips;
    const Corners right = {plane->values + centreOf(blur, plane, closed * STRIP, 0), walk->boxes,
                           boxesOf(plane, walk, closed), 0};
    const bool hasLeft = strip <= walk->strips - walk->windowStrips;
    // The next rows whose boxes start and end.
    int top = 0;
    int bottom = 0;
    for (int band = 0;; ++band) {
        for (; top < min(plane->height, firstRowPast(blur, band)); ++top) {
            if (hasLeft)
                addCorners(plane, walk, &left, top, 1, true);
            if (closed >= 0)
                addCorners(plane, walk, &right, top, -1, false);
        }
        for (; bottom < min(plane->height, firstRowPast(blur, band) - sideOf(blur)); ++bottom) {
            if (hasLeft)
                addCorners(plane, walk, &left, bottom, -1, false);
            if (closed >= 0)
                addCorners(plane, walk, &right, bottom, 1, false);
        }
        if (bottom == plane->height)
            return;
        SATIN_GLOBAL const uchar* taps =
            plane->values + (band * blur->bandRows * plane->pitch + strip * STRIP);
        for (uint groups = walk->needed[strip * walk->bands + band]; groups != 0; groups &= groups - 1)
            addBand(blur, walk, taps, plane->pitch, band, lowestBitOf(groups));
    }
}

// One row of a block's boxes. Their words are a weight and a moment for each pixel in turn, and three rounds
// of taking every other lane sort them.
SATIN_LOCAL BlockSums sumsOfBoxes(SATIN_GLOBAL const UInt64* const* strips, int y)
{
    SATIN_ARRAY(UInts, words, 8);
    SATIN_UNROLL
    for (int index = 0; index < 8; ++index)
        words[index] =
            loadVector(strips[index * LONG_LANES / STRIP] + (y * STRIP + index * LONG_LANES % STRIP));
    SATIN_UNROLL
    for (int step = 0; step < 3; ++step) {
        SATIN_ARRAY(UInts, sorted, 8);
        SATIN_UNROLL
        for (int index = 0; index < 8; ++index)
            sorted[index] = everyOtherLane(words[index % 4 * 2], words[index % 4 * 2 + 1], index >= 4);
        SATIN_UNROLL
        for (int index = 0; index < 8; ++index)
            words[index] = sorted[index];
    }
    const BlockSums sums = {{asInts(words[0]), asInts(words[2]), asInts(words[4]), asInts(words[6])},
                            {asInts(words[1]), asInts(words[3]), asInts(words[5]), asInts(words[7])}};
    return sums;
}

// In a column of blocks, moves each box's top and bottom to those of its window, and writes the means.
SATIN_LOCAL void finishBlocks(CpuBlur blur, int slope, const Plane* plane, const BandWalk* walk, int x)
{
    blur.slope = slope;
    blur.pairsPerSum = max(blur.pairsPerSum, 1);
    SATIN_ARRAY(SATIN_GLOBAL const UInt64*, strips, BLOCK_STRIPS);
    for (int part = 0; part < BLOCK_STRIPS; ++part)
        strips[part] = boxesOf(plane, walk, x / STRIP + part);
    for (int y = 0; y < plane->height; ++y) {
        const Centres centres = centresOf(&blur, plane, x, y);
        BlockSums sums = sumsOfBoxes(strips, y);
        for (int isBottom = 0; isBottom < 2; ++isBottom) {
            const int windowEdge = y + isBottom * sideOf(&blur);
            const int boxEdge = nearestBand(&blur, windowEdge) * blur.bandRows;
            const int rowsMissing = isBottom == 1 ? windowEdge - boxEdge : boxEdge - windowEdge;
            if (rowsMissing != 0) {
                addWindowRows(&blur, &sums, &centres,
                              plane->values + cornerOf(&blur, plane, x, min(windowEdge, boxEdge)),
                              plane->pitch, (int)abs(rowsMissing), rowsMissing > 0 ? 1 : -1);
            }
        }
        storeBlock(&blur, plane, &sums, x, y);
    }
}

SATIN_LOCAL void sumBytesInBands(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    const BandWalk walk = bandWalkOf(blur, plane, arrays);
    fillTapTable(blur, &walk);
    findNeededGroups(blur, plane, &walk);
    for (int strip = 0; strip < walk.strips; ++strip) {
        walkBands(blur, plane, &walk, strip);
        const int x = (strip + 1 - walk.windowStrips) * STRIP - VECTOR_BYTES;
        if (x < 0 || x % VECTOR_BYTES != 0)
            continue;
        if (blur->slope == 1)
            finishBlocks(*blur, 1, plane, &walk, x);
        else if (blur->slope == 2)
            finishBlocks(*blur, 2, plane, &walk, x);
        else
            finishBlocks(*blur, 4, plane, &walk, x);
    }
}

SATIN_VECTORS_END
