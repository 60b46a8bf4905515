#pragma once

// The first and the last step of the learned Denoise: from a picture's pixel to working samples, and from
// their correction to a clean pixel.

#include "kernels/denoise/pixels.h"
#include "kernels/network/bands.h"

SATIN_SHARED_BEGIN

SATIN_STRUCT(NetworkEnds)
{
    Tensor colours;
    Tensor correction;
    // The source's pixel at the place (0, 0).
    int left;
    int top;
    float hotVariance;
};
SATIN_KERNEL_ARGUMENT(NetworkEnds);

// A picture is extended to whole cells by reflection about its outermost pixels.
SATIN_FUNCTION int reflected(int position, int length)
{
    const int period = max(2 * length - 2, 1);
    return min(position % period, period - position % period);
}

SATIN_FUNCTION void loadPixel(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, int column,
                              int row, int x, int y)
{
    const int unit = picture.depth == 8 ? 257 : 1;
    const int red = unit * inputSample(picture, column, row, 0, ends.hotVariance);
    Triple rgb = {red, red, red};
    if (coloursOf(picture) == 3) {
        rgb.second = unit * inputSample(picture, column, row, 1, ends.hotVariance);
        rgb.third = unit * inputSample(picture, column, row, 2, ends.hotVariance);
    }
    putTriple(scratch, ends.colours, x, y, rgb);
}

// `left`, `right` and `y` are places.
SATIN_FUNCTION void loadRow(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, int left, int right,
                            int y)
{
    const int row = reflected(ends.top + y, picture.height);
    int x = left;
    // Where `inputSample` looks at no neighbour, the compiler must see that to make vectors.
    if (picture.channels % 2 == 1 && ends.hotVariance == 0) {
        ends.hotVariance = 0;
        const int insideEnd = min(right, picture.width - ends.left);
        SATIN_INDEPENDENT
        for (; x < insideEnd; ++x)
            loadPixel(picture, scratch, ends, ends.left + x, row, x, y);
    }
    for (; x < right; ++x)
        loadPixel(picture, scratch, ends, reflected(ends.left + x, picture.width), row, x, y);
}

// The grain to give back is the finest part of what was taken. Its mean is zero.
SATIN_FUNCTION int grainAt(SATIN_GLOBAL const int* scratch, Tensor correction, int x, int y)
{
    const int at = wordIndex(correction, 3, x, y);
    return roundedShift(scratch[at - 1] + scratch[at + 1] + scratch[at - correction.pitch] +
                            scratch[at + correction.pitch] - 4 * scratch[at],
                        3);
}

// `target` is the row's first pixel, at the place `left`. Alpha and transparent pixels stay as they are.
SATIN_FUNCTION void storeRow(Picture picture, SATIN_GLOBAL const int* scratch, NetworkEnds ends, int left,
                             int right, int y, SATIN_GLOBAL uchar* target)
{
    SATIN_INDEPENDENT
    for (int x = left; x < right; ++x) {
        Triple change = tripleAt(scratch, ends.correction, x, y);
        change.first += grainAt(scratch, ends.correction, x, y);
        const Triple clean = addedTriples(tripleAt(scratch, ends.colours, x, y),
                                          coloursOf(picture) == 3 ? fromLumaChroma(change) : change, 1);
        SATIN_UNROLL
        for (int channel = 0; channel < picture.channels; ++channel) {
            const int value = min(max(channel == 0   ? clean.first
                                      : channel == 1 ? clean.second
                                                     : clean.third,
                                      0),
                                  WORKING_ONE - 1);
            // The same as rounding `value / 257`.
            int sample = picture.depth == 8 ? (value * 255 + 32895) >> 16 : value;
            if (channel >= coloursOf(picture) || !isVisible(picture, ends.left + x, ends.top + y))
                sample = sampleAt(picture, ends.left + x, ends.top + y, channel);
            putSample(picture, target, (x - left) * picture.channels + channel, sample);
        }
    }
}

SATIN_SHARED_END
