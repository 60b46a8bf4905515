#pragma once

// The arguments and the scratch memory of the blur on a CPU. core/surface_blur/cpu_plan.h fills them in, for
// the built-in engine and for an OpenCL device alike. Each thread has scratch of its own:
//
//     | a plane for each channel | a plane of results for each colour | the level method's arrays |

#include "kernels/surface_blur/step_scale.h"

SATIN_SHARED_BEGIN

// The forms: the ways in which a plane can be summed. Each is compiled by itself.
//
// Where a weight and a difference each fit a byte: byte_rows.h, and byte_bands.h or levels.h.
SATIN_CONSTANT(BYTES_DIRECT, 0);
SATIN_CONSTANT(BYTES_BY_LEVEL, 1);
// direct.h, on planes of 16 bits. direct_taps.h explains these.
SATIN_CONSTANT(DIRECT_NARROW, 2);
SATIN_CONSTANT(DIRECT_SLOPE_1, 3);
SATIN_CONSTANT(DIRECT_SLOPE_2, 4);
SATIN_CONSTANT(DIRECT_SLOPE_4, 5);
SATIN_CONSTANT(DIRECT_CLIPPED, 6);
SATIN_CONSTANT(DIRECT_UNCLIPPED, 7);
// levels.h: at 16 bits on either kind of `StepScale`, and at 8 bits where a window's sums fit 32 bits or not.
SATIN_CONSTANT(LEVELS_16, 8);
SATIN_CONSTANT(LEVELS_16_BROAD, 9);
SATIN_CONSTANT(LEVELS_8, 10);
SATIN_CONSTANT(LEVELS_8_WIDE, 11);
SATIN_CONSTANT(FORM_COUNT, 12);

SATIN_STRUCT(CpuBlur)
{
    // These two must be constants where a plane is summed, so that only their code is compiled.
    int form;
    int weighsAlpha;
    int radius;
    int peak;
    int slope;      // 1, 2 or 4
    int levelShift; // level n lies at the value n << levelShift
    // For bytes: the pairs of taps whose sums fit 16 bits, and the rows in a band. Bands are taken where
    // more than `mostLevels` lie near a pixel.
    int pairsPerSum;
    int bandRows;
    int mostLevels;
    // For levels at 16 bits, with the direct form of their exact fallback.
    StepScale scale;
    int fallbackForm;
};
SATIN_KERNEL_ARGUMENT(CpuBlur);

SATIN_STRUCT(TileLayout)
{
    int tileWidth;
    int tileHeight;
    // Of every plane, in samples.
    int pitch;
    int planeSize;
    // In bytes.
    int arraysOffset;
    int scratchBytes;
};
SATIN_KERNEL_ARGUMENT(TileLayout);

// Every array is aligned to the widest vector, and has room for it. Tile widths are multiples of it.
SATIN_CONSTANT(WIDEST_VECTOR, 64);
// The columns that the level method takes side by side.
SATIN_CONSTANT(STRIP, 16);
SATIN_CONSTANT(MOST_BAND_ROWS, 5);
// level_taps.h bounds its errors by this.
SATIN_CONSTANT(MOST_TILE_ROWS, 600);

SATIN_FUNCTION int planeDepthOf(int form)
{
    return form >= DIRECT_NARROW && form <= LEVELS_16_BROAD ? 16 : 8;
}

SATIN_FUNCTION int sideOf(const CpuBlur* blur)
{
    return 2 * blur->radius + 1;
}

SATIN_FUNCTION int stripsIn(int columns)
{
    return (columns + STRIP - 1) / STRIP;
}

// The columns before a plane's first window, from 2 to 16. They put its right edge whole strips past its
// pixel.
SATIN_FUNCTION int marginOf(const CpuBlur* blur)
{
    return stripsIn(sideOf(blur)) * STRIP - sideOf(blur) + 1;
}

// The strips that a tile's windows cover, once its width is rounded up to the widest vector.
SATIN_FUNCTION int coveredStrips(const CpuBlur* blur, int width)
{
    return (width + WIDEST_VECTOR - 1) / WIDEST_VECTOR * (WIDEST_VECTOR / STRIP) + stripsIn(sideOf(blur));
}

// The groups of levels that levels.h keeps at one time, each in a "slot" that has one bit of a mask.
SATIN_CONSTANT(SLOTS, 32);
// The pairs of rows that it sums before it widens their sums.
SATIN_CONSTANT(MOST_STAGED, 12);
// Bytes after the entries of a column, which spread the columns over the cache's sets.
SATIN_CONSTANT(COLUMN_GAP, 192);

// The vectors that hold a group's sums.
SATIN_FUNCTION int partsOf(const CpuBlur* blur)
{
    return blur->form == LEVELS_8_WIDE || (planeDepthOf(blur->form) == 16 && blur->weighsAlpha) ? 4 : 2;
}

// The words that one pixel reads from them. At 16 bits it reads the levels on both sides of its value.
SATIN_FUNCTION int fieldsOf(const CpuBlur* blur)
{
    return partsOf(blur) * planeDepthOf(blur->form) / 8;
}

// Room for a word for each row, in whole vectors.
SATIN_FUNCTION int maskPitch(int height)
{
    return stripsIn(height) * STRIP;
}

// Where each array of levels.h's `Walk` starts, and where the last one ends, in bytes.
SATIN_STRUCT(LevelArrays)
{
    int staged;
    int columns;
    int carriedIn;
    int carries;
    int ends;
    int present;
    int needed;
    int end;
};

SATIN_FUNCTION LevelArrays levelArraysFor(const CpuBlur* blur, int width, int height)
{
    const int stripBytes = STRIP * (int)sizeof(uint);
    const int slotsBytes = SLOTS * partsOf(blur) * WIDEST_VECTOR;
    LevelArrays at;
    at.staged = 2 * stripBytes;
    at.columns = at.staged + MOST_STAGED * 3 * stripBytes;
    at.carriedIn = at.columns + STRIP * (slotsBytes + COLUMN_GAP);
    at.carries = at.carriedIn + slotsBytes;
    at.ends = at.carries + (height | 1) * slotsBytes;
    at.present = at.ends + (stripsIn(sideOf(blur)) + 1) * height * fieldsOf(blur) * stripBytes;
    at.needed = at.present + stripsIn(width) * maskPitch(height) * (int)sizeof(uint);
    at.end = at.needed + maskPitch(height) * (int)sizeof(uint);
    return at;
}

// The table of byte_bands.h has an entry for each difference of a value from the first level of a vector.
SATIN_CONSTANT(TAP_TABLE_ZERO, 256);
// The levels of a column and a spare cache line.
SATIN_CONSTANT(BAND_COLUMN_WORDS, 256 + 8);

// The bands that the boxes of a tile's pixels can touch.
SATIN_FUNCTION int bandsIn(const CpuBlur* blur, int height)
{
    return (height + 2 * blur->radius) / blur->bandRows + 2;
}

// The same for byte_bands.h's `BandWalk`.
SATIN_STRUCT(BandArrays)
{
    int columns;
    int carries;
    int boxes;
    int needed;
    int end;
};

SATIN_FUNCTION BandArrays bandArraysFor(const CpuBlur* blur, int width, int height)
{
    const int wordBytes = (int)sizeof(UInt64);
    const int bands = bandsIn(blur, height);
    BandArrays at;
    at.columns = 2 * TAP_TABLE_ZERO * WIDEST_VECTOR;
    at.carries = at.columns + STRIP * BAND_COLUMN_WORDS * wordBytes;
    at.boxes = at.carries + bands * BAND_COLUMN_WORDS * wordBytes;
    at.needed = at.boxes + coveredStrips(blur, WIDEST_VECTOR) * height * STRIP * wordBytes;
    at.end = at.needed + bands * coveredStrips(blur, width) * (int)sizeof(uint);
    return at;
}

SATIN_SHARED_END
