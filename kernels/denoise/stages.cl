// The steps of Denoise around its passes. Each work-item takes one pixel, in all its channels.

#define FLOAT_LANES 1

#include "kernels/common/each_pixel.clh"
#include "kernels/denoise/pixels.h"
#include "kernels/denoise/pyramid.h"

#define PICTURE                                                                                              \
    {                                                                                                        \
        (global const uchar*)(sourceBuffer + sourceOffset), sourceSize.x, sourceSize.y, sourcePitch, DEPTH,  \
            CHANNELS                                                                                         \
    }

kernel void split(int2 size, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize, global float* scratch,
                  Conversion conversion)
{
    const Picture picture = PICTURE;
    if (hasPixel(size))
        splitPixel(picture, scratch, conversion, get_global_id(0), get_global_id(1));
}

#define PYRAMID_KERNEL(name)                                                                                 \
    kernel void name(int2 size, int2 origin, global float* scratch, Planes fine, Planes coarse)              \
    {                                                                                                        \
        if (!hasPixel(size))                                                                                 \
            return;                                                                                          \
        SATIN_UNROLL                                                                                         \
        for (int channel = 0; channel < COLOURS; ++channel)                                                  \
            name##Pixel(scratch, fine, coarse, channel, origin.x + get_global_id(0),                         \
                        origin.y + get_global_id(1));                                                        \
    }

PYRAMID_KERNEL(halve)
PYRAMID_KERNEL(subtractFine)
PYRAMID_KERNEL(addCoarse)

// The target's first pixel is the source's at `origin`.
kernel void clean(int2 size, int2 origin, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize,
                  global const float* scratch, Conversion conversion, IMAGE_PARAMETERS(Sample, target))
{
    if (!hasPixel(size))
        return;
    const Picture picture = PICTURE;
    // AMD's compiler reserves private memory for an array of three.
    int samples[4];
    cleanPixel(picture, scratch, conversion, origin.x + get_global_id(0), origin.y + get_global_id(1),
               samples);
    for (int channel = 0; channel < CHANNELS; ++channel)
        OWN_PIXEL(target, CHANNELS)[channel] = samples[channel];
}
