#pragma once

// A block cannot tell noise that is coarser than itself from the picture. So Denoise also filters the picture
// at half and a quarter of its size, and each scale's result replaces the lowest frequencies of the next
// finer one (Pierazzo, Facciolo and Morel, 2017). These functions each take one coarse pixel of one channel.

#include "kernels/denoise/layout.h"

SATIN_SHARED_BEGIN

// The mean of the four fine pixels under a coarse one.
SATIN_FUNCTION float halved(SATIN_GLOBAL const float* scratch, Planes fine, int channel, int x, int y)
{
    SATIN_GLOBAL const float* above = scratch + indexIn(fine, channel, 2 * x, 2 * y);
    SATIN_GLOBAL const float* below = above + fine.pitch;
    return ((above[0] + above[1]) + (below[0] + below[1])) * 0.25f;
}

// The quadratic spline through three coarse pixels, at a quarter of a pixel from the middle one. It is soft
// enough to leave out the coarse scale's highest frequencies, which carry its ringing.
SATIN_FUNCTION float spline(float behind, float middle, float ahead)
{
    return behind * 0.0625f + middle * 0.625f + ahead * 0.3125f;
}

SATIN_FUNCTION void halvePixel(SATIN_GLOBAL float* scratch, Planes fine, Planes coarse, int channel, int x,
                               int y)
{
    scratch[indexIn(coarse, channel, x, y)] = halved(scratch, fine, channel, x, y);
}

// Leaves in a coarse pixel only the noise that the fine scale missed.
SATIN_FUNCTION void subtractFinePixel(SATIN_GLOBAL float* scratch, Planes fine, Planes coarse, int channel,
                                      int x, int y)
{
    scratch[indexIn(coarse, channel, x, y)] -= halved(scratch, fine, channel, x, y);
}

SATIN_FUNCTION void addCoarsePixel(SATIN_GLOBAL float* scratch, Planes fine, Planes coarse, int channel,
                                   int x, int y)
{
    // Three coarse rows, at the left and at the right fine column.
    SATIN_ARRAY(float, left, 3);
    SATIN_ARRAY(float, right, 3);
    SATIN_UNROLL
    for (int row = 0; row < 3; ++row) {
        SATIN_GLOBAL const float* middle = scratch + indexIn(coarse, channel, x, y + row - 1);
        left[row] = spline(middle[1], middle[0], middle[-1]);
        right[row] = spline(middle[-1], middle[0], middle[1]);
    }
    SATIN_GLOBAL float* above = scratch + indexIn(fine, channel, 2 * x, 2 * y);
    SATIN_GLOBAL float* below = above + fine.pitch;
    above[0] += spline(left[2], left[1], left[0]);
    above[1] += spline(right[2], right[1], right[0]);
    below[0] += spline(left[0], left[1], left[2]);
    below[1] += spline(right[0], right[1], right[2]);
}

SATIN_SHARED_END
