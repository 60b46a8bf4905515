#pragma once

// The work-group sizes and the memory layouts of the GPU-shaped blur kernels.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// A tile of pairs_gpu.cl, in colour samples and in rows. The width is whole pixels of one colour or of three,
// and whole warps and wavefronts.
SATIN_CONSTANT(PAIRS_TILE_WIDTH, 192);
SATIN_CONSTANT(PAIRS_TILE_HEIGHT, 32);

// Spare entries after each strip of staged taps. They put the strips that one warp reads in different banks.
SATIN_CONSTANT(STAGE_PADDING, 2);

// The size of `LocalMemory` in levels_gpu.cl, which does not compile if it has another. `sumsBytes` is the
// size of a running weight and moment together, and a pixel reads `levelsRead` levels.
SATIN_FUNCTION int levelLocalBytes(int strips, int strip, int lanes, int sumsBytes, int levelsRead,
                                   bool weighsAlpha)
{
    const int staged = (strip + STAGE_PADDING) * (weighsAlpha ? 4 : 2) * (int)sizeof(int);
    const int marksAndEnds = 2 * levelsRead * strip * (1 + sumsBytes);
    const int totals = lanes * sumsBytes;
    const int spanAndMarkedRow = 3 * (int)sizeof(int);
    return strips * (staged + marksAndEnds + totals + spanAndMarkedRow);
}

// For bands_gpu.cl: the rows of pixels that share a box, the most pixels across a tile, and the most local
// memory that it takes.
SATIN_CONSTANT(BAND_HEIGHT, 4);
SATIN_CONSTANT(WIDEST_BAND_TILE, 340);
SATIN_CONSTANT(BAND_LOCAL_BYTES, 48 * 1024);

// Its planes have this margin around the rectangle: whole words, and at least two more than the radius.
SATIN_FUNCTION int planeMarginFor(int radius)
{
    return (radius + 5) / 4 * 4;
}

// Where the spans of one channel of one tile start. They are ordered by tile, channel, group and strip.
SATIN_FUNCTION UInt64 firstSpanOf(UInt64 tile, int channel, int colours, int groups, int strips)
{
    return (tile * colours + channel) * groups * strips;
}

// The work-items in a group of the exact fallback.
SATIN_CONSTANT(FALLBACK_ITEMS, 128);
// The samples that need it are marked in square patches of one channel. A row of a patch is one word.
SATIN_CONSTANT(PATCH, 32);

// The buffer of those marks starts with the length of the list. The offsets count words from after that.
SATIN_CONSTANT(FALLBACK_HEADER_WORDS, 1);

SATIN_STRUCT(FallbackLayout)
{
    int patchesAcross;
    int patches;
    int counts; // by patch: how many marks it has
    int marks;  // by patch and row
    int list;   // the patches that have any; the host clears all that comes before it
    int end;
};

SATIN_FUNCTION FallbackLayout fallbackLayoutFor(int width, int height, int colours)
{
    FallbackLayout layout;
    layout.patchesAcross = (width + PATCH - 1) / PATCH;
    layout.patches = layout.patchesAcross * ((height + PATCH - 1) / PATCH) * colours;
    layout.counts = 0;
    layout.marks = layout.patches;
    layout.list = (1 + PATCH) * layout.patches;
    layout.end = layout.list + layout.patches;
    return layout;
}

SATIN_SHARED_END
