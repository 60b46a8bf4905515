#pragma once

// The scratch memory of the CPU-shaped blur kernels. Each work-item has a part of its own:
//
//     | values | alphas | results, one plane a channel | the method's arrays |
//
// The direct methods' arrays are laid out here, and the level method's in level_layout_cpu.h and
// byte_layout.h.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// The columns that are taken side by side. Tile widths and the pitch are multiples of it.
SATIN_CONSTANT(STRIP, 16);
// The planes before the results.
SATIN_CONSTANT(INPUT_PLANES, 2);

SATIN_STRUCT(TileLayout)
{
    int tileWidth;
    int tileHeight;
    // Of every plane, in samples.
    int pitch;
    int planeSize;
    // In bytes.
    int methodOffset;
    int bytesPerItem;
};
SATIN_KERNEL_ARGUMENT(TileLayout);

SATIN_FUNCTION int stripsIn(int columns)
{
    return (columns + STRIP - 1) / STRIP;
}

// The columns before a plane's first window, which put its right edge whole strips past its pixel.
SATIN_FUNCTION int marginFor(int side)
{
    return stripsIn(side) * STRIP - side + 1;
}

// In the level method, a row's left ends are a ring of one strip more than a window is wide, with the first
// strip repeated after the last so that a read never wraps. Half a strip more spreads the rows over the
// cache's sets.
SATIN_FUNCTION int leftEndsPitch(int windowStrips)
{
    return (windowStrips + 2) * STRIP + STRIP / 2;
}

// The direct methods keep planes of pairs, in which a word holds a sample of each of two rows. After those
// come the sums of the current rows, which wait there to be divided.
SATIN_CONSTANT(PAIRS_KERNEL_PLANES, 3);
SATIN_CONSTANT(DIRECT_KERNEL_PLANES, 5);
SATIN_CONSTANT(PENDING_BYTES_PER_COLUMN, 16);

// In bytes from the start of the method's arrays.
SATIN_FUNCTION int pairPlaneOffset(const TileLayout* layout, int plane)
{
    return plane * (layout->planeSize / 2) * (int)sizeof(uint);
}

SATIN_FUNCTION int pairArraysBytes(const TileLayout* layout, int planes)
{
    return pairPlaneOffset(layout, planes) + PENDING_BYTES_PER_COLUMN * layout->pitch;
}

// How wide_sums_cpu.clh gets a weight into a 16-bit lane. If the peak fits 15 bits, the "weight form" is the
// slope: 1, 2 or 4. If not, the lanes sum distances, and the form says whether any value is out of reach.
SATIN_CONSTANT(CLIPPED_DISTANCES, 0);
SATIN_CONSTANT(UNCLIPPED_DISTANCES, -1);

SATIN_SHARED_END
