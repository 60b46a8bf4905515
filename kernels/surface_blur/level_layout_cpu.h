#pragma once

// The arguments and the scratch arrays of levels_cpu.cl.

#include "kernels/surface_blur/byte_layout.h"
#include "kernels/surface_blur/step_scale.h"

SATIN_SHARED_BEGIN

// The levels in a group: one to each lane of a vector.
SATIN_CONSTANT(LANES, 8);
// The groups that are kept at one time, each in a "slot" that has one bit of a mask. That is all of them at
// 8 bits. At 16 bits a tile may need several passes.
SATIN_CONSTANT(SLOTS, 32);
// The slots of a column and a spare one, which spreads the columns of one slot over the cache's sets.
SATIN_CONSTANT(COLUMN_PITCH, SLOTS + 1);
// Room at the start of the arrays, for the tap arithmetic's own use.
SATIN_CONSTANT(TABLE_BYTES, 32768);
// Empty masks on both sides of a row's, so that a loop can read as far as the widest window.
SATIN_CONSTANT(MASK_MARGIN, 16);

// The values of SUMS: how a level's weight and moment are held at 8 bits. Macros, so that #if sees them.
//
// In 32 bits each.
#define SUMS_NARROW 0
// In one 64-bit word, with the weight in the high bits. This is always enough without alpha.
#define SUMS_PACKED 1
// In 64 bits each.
#define SUMS_WIDE 2

SATIN_STRUCT(LevelArguments8)
{
    // The rows of taps that can be summed before the sums must be widened.
    int rowsPerPartial;
    // For SUMS_PACKED, from the plan's `Packing`.
    int weightBits;
    int coarseBits;
    // For the planes that go to byte_levels.h: those whose rows need more than `mostSlots` on average. None
    // do if `bytes` has no bands. Its arrays start at `bandArrays`.
    ByteArguments bytes;
    int mostSlots;
    int bandArrays;
};
SATIN_KERNEL_ARGUMENT(LevelArguments8);

SATIN_STRUCT(LevelArguments16)
{
    StepScale scale;
    // The weight form of the exact fallback; see tile_layout_cpu.h.
    int fallbackForm;
};
SATIN_KERNEL_ARGUMENT(LevelArguments16);

// Odd, for the same reason.
SATIN_FUNCTION int carriesPitch(int tileHeight)
{
    return tileHeight | 1;
}

// Where each array of the kernel's `Walk` starts, and where the last one ends, in bytes.
SATIN_STRUCT(LevelArrays)
{
    int columns;
    int carriedIn;
    int carries;
    int leftEnds;
    int rowOfSlot;
    int present;
    int needed;
    int end;
};

// `levelBytes` is the size of one level's weight and moment together. A pixel reads `levelsRead` levels.
SATIN_FUNCTION LevelArrays levelArraysFor(int width, int height, int side, int levelBytes, int levelsRead)
{
    const int groupBytes = LANES * levelBytes;
    const int wordBytes = (int)sizeof(uint);
    const int strips = stripsIn(width) + stripsIn(side);
    LevelArrays at;
    at.columns = TABLE_BYTES;
    at.carriedIn = at.columns + STRIP * COLUMN_PITCH * groupBytes;
    at.carries = at.carriedIn + SLOTS * groupBytes;
    at.leftEnds = at.carries + SLOTS * carriesPitch(height) * groupBytes;
    at.rowOfSlot = at.leftEnds + height * leftEndsPitch(stripsIn(side)) * levelsRead * levelBytes;
    at.present = at.rowOfSlot + (SLOTS + MASK_MARGIN) * wordBytes;
    at.needed = at.present + (strips + MASK_MARGIN) * wordBytes;
    // Masks are written eight at a time, so the last row runs over.
    at.end = at.needed + (height * strips + 8) * wordBytes;
    return at;
}

SATIN_SHARED_END
