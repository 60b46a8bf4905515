// The steps of Denoise around its passes. Each takes a pixel in all its channels.

#include "kernels/denoise/picture.clh"
#include "kernels/denoise/pyramid.h"

kernel void split(int2 size, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize, global float* scratch,
                  Conversion conversion)
{
    const Picture picture = PICTURE;
#if ROW_ITEMS
    splitRow(picture, scratch, conversion, size.x, get_global_id(1));
#else
    FOR_OWN_PIXELS(size)
        splitPixel(picture, scratch, conversion, x, get_global_id(1));
#endif
}

#define PYRAMID_KERNEL(name)                                                                                 \
    kernel void name(int2 size, int2 origin, global float* scratch, Planes fine, Planes coarse)              \
    {                                                                                                        \
        SATIN_UNROLL                                                                                         \
        for (int channel = 0; channel < COLOURS; ++channel) {                                                \
            FOR_OWN_PIXELS(size)                                                                             \
                name##Pixel(scratch, fine, coarse, channel, origin.x + x, origin.y + get_global_id(1));      \
        }                                                                                                    \
    }

PYRAMID_KERNEL(halve)
PYRAMID_KERNEL(subtractFine)
PYRAMID_KERNEL(addCoarse)

// The target's first pixel is the source's at `origin`.
kernel void clean(int2 size, int2 origin, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize,
                  global const float* scratch, Conversion conversion, IMAGE_PARAMETERS(Sample, target))
{
    const Picture picture = PICTURE;
    const int y = origin.y + get_global_id(1);
    global uchar* row = (global uchar*)(targetBuffer + targetOffset + get_global_id(1) * targetPitch);
#if ROW_ITEMS
    cleanRow(picture, scratch, conversion, origin.x, size.x, y, row);
#else
    FOR_OWN_PIXELS(size)
        cleanPixel(picture, scratch, conversion, origin.x + x, y, row, x);
#endif
}
