#pragma once

// The level method for bytes on a CPU. Each level has a summed-area table (Crow, 1984) of its taps' weights
// and moments, so the sums of any box are four corners, added and subtracted. Three things keep that cheap:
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

#include "kernels/surface_blur/byte_rows.h"

SATIN_SHARED_BEGIN

// The vectors that hold a group's entries, and a column's.
SATIN_CONSTANT(GROUP_VECTORS, GROUP_LEVELS / 4);
SATIN_CONSTANT(COLUMN_VECTORS, COLUMN_WORDS / 4);
// The columns whose partial sums fit the registers.
SATIN_CONSTANT(BAND_COLUMNS, 4);

// The state of the walk over one plane. The arrays lie in the caller's scratch.
SATIN_STRUCT(BandWalk)
{
    int side;
    int windowStrips; // between a box's left corners and its right ones
    int strips;
    int bands;
    SATIN_GLOBAL const short16* table; // what a tap adds to eight levels, by its difference from the first
    SATIN_GLOBAL ulong4* columns;      // by column of the strip and level: the entries
    SATIN_GLOBAL ulong4* carries;      // by band and level: the sums of the band before the strip
    SATIN_GLOBAL UInt64* topCorners;   // by row: a strip's left corners, then its right ones
    SATIN_GLOBAL UInt64* leftEnds;     // by row, a ring of strips: the bottom left corner less the top left
    SATIN_GLOBAL BlockSums* boxes;     // by row: the sums of one block's boxes
    SATIN_GLOBAL uint* needed;         // by strip and band: a mask of the groups of the boxes there
};

// `evenShorts` of an entry of the table are four words for the first four levels, and `oddShorts` the others.
SATIN_LOCAL void fillTapTable(ByteArguments blur, SATIN_GLOBAL uchar* arrays)
{
    SATIN_GLOBAL short* table = (SATIN_GLOBAL short*)arrays;
    for (int index = 0; index < 8 * TAP_TABLE_ENTRIES; ++index) {
        const int lane = index % 8;
        const int difference = index / 8 - TAP_TABLE_ZERO - lane;
        const int weight = max(0, blur.peak - blur.slope * (int)abs(difference));
        SATIN_GLOBAL short* entry = table + (index / 8 * 16 + lane % 4 * 4 + lane / 4);
        entry[0] = (short)weight;
        entry[2] = (short)(weight * difference);
    }
}

SATIN_LOCAL BandWalk bandWalkOf(ByteArguments blur, const BytePlane* plane, SATIN_GLOBAL uchar* arrays)
{
    const BandArrays at = bandArraysFor(blur, plane->width, plane->height);
    BandWalk walk;
    walk.side = 2 * blur.radius + 1;
    walk.windowStrips = stripsIn(walk.side);
    walk.strips = coveredStrips(plane->width, walk.side);
    walk.bands = bandsIn(blur, plane->height);
    walk.table = (SATIN_GLOBAL const short16*)arrays;
    walk.columns = (SATIN_GLOBAL ulong4*)(arrays + at.columns);
    walk.carries = (SATIN_GLOBAL ulong4*)(arrays + at.carries);
    walk.topCorners = (SATIN_GLOBAL UInt64*)(arrays + at.topCorners);
    walk.leftEnds = (SATIN_GLOBAL UInt64*)(arrays + at.leftEnds);
    walk.boxes = (SATIN_GLOBAL BlockSums*)(arrays + at.boxes);
    walk.needed = (SATIN_GLOBAL uint*)(arrays + at.needed);
    return walk;
}

// The band whose top edge is nearest to that of row `y`.
SATIN_LOCAL int nearestBand(ByteArguments blur, int y)
{
    return (y + blur.bandRows / 2) / blur.bandRows;
}

// The first row, not counting negative ones, that is nearer to the next band than to this.
SATIN_LOCAL int firstRowPast(ByteArguments blur, int band)
{
    return (band + 1) * blur.bandRows - blur.bandRows / 2;
}

// Notes the groups of a block's pixels in the band where their boxes start, in every strip that they cross.
SATIN_LOCAL void noteGroupsOfBlock(ByteArguments blur, const BytePlane* plane, const BandWalk* walk, int x,
                                   int band)
{
    const uint8 ones = SATIN_EVERY_LANE(uint8, 1u);
    uint8 groups = SATIN_EVERY_LANE(uint8, 0u);
    for (int y = max(0, firstRowPast(blur, band - 1)); y < min(plane->height, firstRowPast(blur, band));
         ++y) {
        const uint8 centres = SATIN_AS(uint8, loadBytes(centreAt(blur, plane, x, y)));
        SATIN_UNROLL
        for (int byte = 0; byte < 4; ++byte)
            groups |= ones << (((centres >> (8 * byte)) & 0xFFu) / (uint)GROUP_LEVELS);
    }
    for (int part = 0; part < 2; ++part) {
        const uint* words = (const uint*)&groups + 4 * part;
        SATIN_GLOBAL uint* needed = walk->needed + ((x / STRIP + part) * walk->bands + band);
        for (int strip = 0; strip <= walk->windowStrips; ++strip)
            needed[strip * walk->bands] |= words[0] | words[1] | words[2] | words[3];
    }
}

SATIN_LOCAL void findNeededGroups(ByteArguments blur, const BytePlane* plane, const BandWalk* walk)
{
    for (int index = 0; index < walk->strips * walk->bands; ++index)
        walk->needed[index] = 0;
    for (int band = 0; band <= nearestBand(blur, plane->height - 1); ++band) {
        for (int x = 0; x < plane->width; x += BLOCK_WIDTH)
            noteGroupsOfBlock(blur, plane, walk, x, band);
    }
    // Each mask spreads down over a box's height, in steps that double.
    const int boxBands = (walk->side + blur.bandRows - 1) / blur.bandRows;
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
SATIN_LOCAL void addBand(ByteArguments blur, const BandWalk* walk, SATIN_GLOBAL const uchar* taps, int pitch,
                         int band, int group)
{
    SATIN_GLOBAL const short16* table = walk->table + (TAP_TABLE_ZERO - group * GROUP_LEVELS);
    SATIN_GLOBAL ulong4* carry = walk->carries + (band * COLUMN_VECTORS + group * GROUP_VECTORS);
    SATIN_GLOBAL ulong4* entries = walk->columns + group * GROUP_VECTORS;
    SATIN_ARRAY(ulong4, sums, GROUP_VECTORS) = {carry[0], carry[1], carry[2], carry[3]};
    for (int first = 0; first < STRIP; first += BAND_COLUMNS) {
        // By column: the group's lower eight levels, and its upper eight.
        SATIN_ARRAY(short16, lower, BAND_COLUMNS);
        SATIN_ARRAY(short16, upper, BAND_COLUMNS);
        SATIN_GLOBAL const uchar* tap = taps + first;
        SATIN_UNROLL
        for (int column = 0; column < BAND_COLUMNS; ++column) {
            lower[column] = table[tap[column]];
            upper[column] = (table - 8)[tap[column]];
        }
        for (int row = 1; row < blur.bandRows; ++row) {
            tap += pitch;
            SATIN_UNROLL
            for (int column = 0; column < BAND_COLUMNS; ++column) {
                lower[column] += table[tap[column]];
                upper[column] += (table - 8)[tap[column]];
            }
        }
        SATIN_UNROLL
        for (int column = 0; column < BAND_COLUMNS; ++column, entries += COLUMN_VECTORS) {
            entries[0] += sums[0] += SATIN_AS(ulong4, evenShorts(lower[column]));
            entries[1] += sums[1] += SATIN_AS(ulong4, oddShorts(lower[column]));
            entries[2] += sums[2] += SATIN_AS(ulong4, evenShorts(upper[column]));
            entries[3] += sums[3] += SATIN_AS(ulong4, oddShorts(upper[column]));
        }
    }
    SATIN_UNROLL
    for (int index = 0; index < GROUP_VECTORS; ++index)
        carry[index] = sums[index];
}

// A column's entry at the level of the pixel whose corner it is.
SATIN_LOCAL UInt64 cornerOf(const BandWalk* walk, SATIN_GLOBAL const uchar* centres, int column)
{
    return ((SATIN_GLOBAL const UInt64*)(walk->columns + column * COLUMN_VECTORS))[centres[column]];
}

// The boxes whose left corners lie in a strip belong to the pixels from this one. The corners are the entries
// of the last column before a window.
SATIN_LOCAL int firstWithLeftCorners(const BytePlane* plane, int strip)
{
    return strip * STRIP - plane->margin + 1;
}

SATIN_LOCAL int firstWithRightCorners(const BandWalk* walk, int strip)
{
    return (strip - walk->windowStrips) * STRIP;
}

SATIN_LOCAL void readTopCorners(const BandWalk* walk, SATIN_GLOBAL const uchar* centres,
                                SATIN_GLOBAL UInt64* corners)
{
    SATIN_UNROLL
    for (int column = 0; column < STRIP; ++column)
        corners[column] = cornerOf(walk, centres, column);
}

SATIN_LOCAL void readLeftEnds(const BandWalk* walk, SATIN_GLOBAL const uchar* centres, int y, int ringAt)
{
    SATIN_GLOBAL const UInt64* tops = walk->topCorners + y * 2 * STRIP;
    SATIN_GLOBAL UInt64* ends = walk->leftEnds + (y * leftEndsPitch(walk->windowStrips) + ringAt);
    SATIN_UNROLL
    for (int column = 0; column < STRIP; ++column)
        ends[column] = cornerOf(walk, centres, column) - tops[column];
    // The ring's first strip is repeated after its last.
    if (ringAt == 0) {
        SATIN_GLOBAL ulong4* vectors = (SATIN_GLOBAL ulong4*)ends;
        SATIN_UNROLL
        for (int index = 0; index < STRIP / 4; ++index)
            vectors[(walk->windowStrips + 1) * STRIP / 4 + index] = vectors[index];
    }
}

// Reads the last corner of the boxes in one `part` of a block: 0 for its first strip, or 1.
SATIN_LOCAL void closeBoxes(const BandWalk* walk, SATIN_GLOBAL const uchar* centres, int y, int ringAt,
                            int part)
{
    SATIN_GLOBAL const UInt64* tops = walk->topCorners + (y * 2 + 1) * STRIP;
    SATIN_GLOBAL const UInt64* ends = walk->leftEnds + (y * leftEndsPitch(walk->windowStrips) + ringAt);
    SATIN_GLOBAL int* weights = (SATIN_GLOBAL int*)walk->boxes[y].weights + part * STRIP / 4;
    SATIN_GLOBAL int* moments = (SATIN_GLOBAL int*)walk->boxes[y].moments + part * STRIP / 4;
    SATIN_UNROLL
    for (int column = 0; column < STRIP; ++column) {
        const UInt64 sums = cornerOf(walk, centres, column) - tops[column] - ends[column];
        weights[column % 4 * 8 + column / 4] = (int)sums;
        moments[column % 4 * 8 + column / 4] = (int)(sums >> 32);
    }
}

SATIN_LOCAL void walkBands(ByteArguments blur, const BytePlane* plane, const BandWalk* walk, int strip)
{
    const int left = firstWithLeftCorners(plane, strip);
    const int right = firstWithRightCorners(walk, strip);
    const int ring = walk->windowStrips + 1;
    const int storeAt = strip % ring * STRIP;
    const int loadAt = (strip + 1) % ring * STRIP + plane->margin - 1;
    const bool hasLeft = strip <= walk->strips - walk->windowStrips;
    // The next rows whose boxes start and end.
    int top = 0;
    int bottom = 0;
    for (int band = 0;; ++band) {
        for (; top < min(plane->height, firstRowPast(blur, band)); ++top) {
            if (hasLeft)
                readTopCorners(walk, centreAt(blur, plane, left, top), walk->topCorners + top * 2 * STRIP);
            if (right >= 0)
                readTopCorners(walk, centreAt(blur, plane, right, top),
                               walk->topCorners + (top * 2 + 1) * STRIP);
        }
        for (; bottom < min(plane->height, firstRowPast(blur, band) - walk->side); ++bottom) {
            if (hasLeft)
                readLeftEnds(walk, centreAt(blur, plane, left, bottom), bottom, storeAt);
            if (right >= 0)
                closeBoxes(walk, centreAt(blur, plane, right, bottom), bottom, loadAt, right / STRIP % 2);
        }
        if (bottom == plane->height)
            return;
        SATIN_GLOBAL const uchar* taps =
            plane->values + (band * blur.bandRows * plane->pitch + strip * STRIP);
        uint groups = walk->needed[strip * walk->bands + band];
        for (int group = 0; groups != 0; ++group, groups >>= 1) {
            if (groups % 2 == 1)
                addBand(blur, walk, taps, plane->pitch, band, group);
        }
    }
}

// In a column of blocks, moves each box's top and bottom to those of its window, and writes the means.
SATIN_LOCAL void finishBlocks(ByteArguments blur, const BytePlane* plane, const BandWalk* walk, int x)
{
    for (int y = 0; y < plane->height; ++y) {
        const Centres centres = centresOf(centreAt(blur, plane, x, y));
        BlockSums sums = walk->boxes[y];
        for (int isBottom = 0; isBottom < 2; ++isBottom) {
            const int windowEdge = y + isBottom * walk->side;
            const int boxEdge = nearestBand(blur, windowEdge) * blur.bandRows;
            const int rowsMissing = isBottom == 1 ? windowEdge - boxEdge : boxEdge - windowEdge;
            if (rowsMissing != 0) {
                addWindowRows(blur, &sums, &centres,
                              plane->values + (min(windowEdge, boxEdge) * plane->pitch + x + plane->margin),
                              plane->pitch, (int)abs(rowsMissing), rowsMissing > 0 ? 1 : -1);
            }
        }
        storeBlock(blur, plane, &sums, x, y);
    }
}

// `arrays` is aligned to a cache line, and has the room that `bandArraysFor` gives.
SATIN_LOCAL void sumBytesByLevel(ByteArguments blur, const BytePlane* plane, SATIN_GLOBAL uchar* arrays)
{
    const BandWalk walk = bandWalkOf(blur, plane, arrays);
    fillTapTable(blur, arrays);
    findNeededGroups(blur, plane, &walk);
    for (int strip = 0; strip < walk.strips; ++strip) {
        walkBands(blur, plane, &walk, strip);
        const int finished = firstWithRightCorners(&walk, strip) + STRIP;
        if (finished > 0 && finished % BLOCK_WIDTH == 0)
            finishBlocks(blur, plane, &walk, finished - BLOCK_WIDTH);
    }
}

// Blurs a plane by the method that the arguments name. Direct sums need no `arrays`.
SATIN_LOCAL void sumBytes(ByteArguments blur, const BytePlane* plane, SATIN_GLOBAL uchar* arrays)
{
    if (blur.bandRows == 0)
        sumBytesDirectly(blur, plane);
    else
        sumBytesByLevel(blur, plane, arrays);
}

SATIN_SHARED_END
