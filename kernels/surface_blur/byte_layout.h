#pragma once

// The arguments and the scratch arrays of the byte kernels, byte_rows.h and byte_levels.h. They blur 8-bit
// samples without transparency, where a weight fits a byte and a difference within reach a signed byte.

#include "kernels/surface_blur/tile_layout_cpu.h"

SATIN_SHARED_BEGIN

// The pixels of a row that are finished side by side: a vector of bytes, and two strips.
SATIN_CONSTANT(BLOCK_WIDTH, 2 * STRIP);
// The levels in a group, and the most rows in a band.
SATIN_CONSTANT(GROUP_LEVELS, 16);
SATIN_CONSTANT(MOST_BAND_ROWS, 5);

SATIN_STRUCT(ByteArguments)
{
    int radius;
    int peak;
    int slope;
    // The pairs of taps whose sums fit 16 bits.
    int pairsPerSum;
    // The rows in a band of the level method, or 0 for direct sums.
    int bandRows;
};
SATIN_KERNEL_ARGUMENT(ByteArguments);

// One channel of a tile. The window of its pixel (x, y) has its top left corner at (x + margin, y) of
// `values`, which puts its right edge a whole number of strips past x. Both planes must allow for a width
// that is rounded up to whole blocks, and `values` for a band's rows more. What lies there does not matter.
SATIN_STRUCT(BytePlane)
{
    SATIN_GLOBAL const uchar* values;
    SATIN_GLOBAL uchar* results;
    int pitch;
    int width;
    int height;
    int margin;
};

// The same of a kernel's `Tile`.
#define BYTE_PLANE(tile)                                                                                     \
    {                                                                                                        \
        (tile).values, (tile).results, (tile).pitch, (tile).size.x, (tile).size.y, (tile).margin             \
    }

// The table has an entry for each difference of a value from the first of eight levels.
SATIN_CONSTANT(TAP_TABLE_ZERO, 256 - 8);
SATIN_CONSTANT(TAP_TABLE_ENTRIES, TAP_TABLE_ZERO + 256);
// The levels of a column and a spare cache line, which spreads the columns over the cache's sets.
SATIN_CONSTANT(COLUMN_WORDS, 256 + 8);

// Where each array of `BandWalk` starts, and where the last one ends, in bytes.
SATIN_STRUCT(BandArrays)
{
    int columns;
    int carries;
    int topCorners;
    int leftEnds;
    int boxes;
    int needed;
    int end;
};

// The strips of columns that a tile's windows cover.
SATIN_FUNCTION int coveredStrips(int width, int side)
{
    return (width + BLOCK_WIDTH - 1) / BLOCK_WIDTH * 2 + stripsIn(side);
}

// The bands that the boxes of a tile's pixels can touch.
SATIN_FUNCTION int bandsIn(ByteArguments blur, int height)
{
    return (height + 2 * blur.radius) / blur.bandRows + 2;
}

// Only for the level method.
SATIN_FUNCTION BandArrays bandArraysFor(ByteArguments blur, int width, int height)
{
    const int wordBytes = (int)sizeof(UInt64);
    const int side = 2 * blur.radius + 1;
    const int bands = bandsIn(blur, height);
    BandArrays at;
    at.columns = TAP_TABLE_ENTRIES * 32;
    at.carries = at.columns + STRIP * COLUMN_WORDS * wordBytes;
    at.topCorners = at.carries + bands * COLUMN_WORDS * wordBytes;
    at.leftEnds = at.topCorners + height * 2 * STRIP * wordBytes;
    at.boxes = at.leftEnds + height * leftEndsPitch(stripsIn(side)) * wordBytes;
    at.needed = at.boxes + height * BLOCK_WIDTH * wordBytes;
    at.end = at.needed + bands * coveredStrips(width, side) * (int)sizeof(uint);
    return at;
}

SATIN_SHARED_END
