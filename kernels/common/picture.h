#pragma once

// Reading and writing single samples, in any format.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// Interleaved pixels. `pitch` counts samples.
SATIN_STRUCT(Picture)
{
    SATIN_GLOBAL const uchar* bytes;
    int width;
    int height;
    int pitch;
    int depth;
    int channels;
};

SATIN_FUNCTION int coloursOf(Picture picture)
{
    return picture.channels < 3 ? 1 : 3;
}

SATIN_FUNCTION int sampleAt(Picture picture, int x, int y, int channel)
{
    const Int64 index = (Int64)y * picture.pitch + (x * picture.channels + channel);
    return picture.depth == 8 ? picture.bytes[index] : ((SATIN_GLOBAL const ushort*)picture.bytes)[index];
}

// Into an image of the picture's depth.
SATIN_FUNCTION void putSample(Picture picture, SATIN_GLOBAL uchar* target, Int64 index, int sample)
{
    if (picture.depth == 8)
        target[index] = (uchar)sample;
    else
        ((SATIN_GLOBAL ushort*)target)[index] = (ushort)sample;
}

SATIN_FUNCTION bool isVisible(Picture picture, int x, int y)
{
    return picture.channels % 2 == 1 || sampleAt(picture, x, y, picture.channels - 1) != 0;
}

// In a kernel that takes a `source` and its size.
#define PICTURE                                                                                              \
    {                                                                                                        \
        (global const uchar*)(sourceBuffer + sourceOffset), sourceSize.x, sourceSize.y, sourcePitch, DEPTH,  \
            CHANNELS                                                                                         \
    }

SATIN_SHARED_END
