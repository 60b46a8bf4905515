#pragma once

// Denoise's first and last steps: from a picture's pixel to the planes, and from the planes' noise to a clean
// pixel.

#include "kernels/common/opponent.h"
#include "kernels/common/picture.h"
#include "kernels/denoise/layout.h"

SATIN_SHARED_BEGIN

SATIN_FUNCTION float levelsPerUnit(Picture picture)
{
    // 1 / 257, spelled out so that no compiler divides.
    return picture.depth == 8 ? 1.0f : 0.00389105058f;
}

// Beyond its edges the picture is mirrored. Repeating the edge would draw its noise out into lines.
SATIN_FUNCTION int mirrored(int position, int length)
{
    if (position >= 0 && position < length)
        return position;
    const int inPeriod = (position < 0 ? -1 - position : position) % (2 * length);
    return inPeriod < length ? inPeriod : 2 * length - 1 - inPeriod;
}

// The visible samples of one channel whose greater distance, across or down, lies between two bounds.
SATIN_STRUCT(Ring)
{
    int count;
    int sum;
    int highest;
};

SATIN_FUNCTION Ring ringAround(Picture picture, int x, int y, int channel, int nearest, int farthest)
{
    Ring ring = {0, 0, 0};
    // The bounds are not constants, so no compiler unrolls these loops. Unrolled, they take Mesa's software
    // device half a minute to compile, and Intel's GPUs run out of registers.
    for (int row = max(y - farthest, 0); row <= min(y + farthest, picture.height - 1); ++row) {
        for (int column = max(x - farthest, 0); column <= min(x + farthest, picture.width - 1); ++column) {
            if (max((int)abs(column - x), (int)abs(row - y)) < nearest || !isVisible(picture, column, row))
                continue;
            const int sample = sampleAt(picture, column, row, channel);
            ring.count += 1;
            ring.sum += sample;
            ring.highest = max(ring.highest, sample);
        }
    }
    return ring;
}

SATIN_FUNCTION int meanOf(Ring ring)
{
    // An empty ring gives 0. With a branch for that, PoCL 6's compiler aborts.
    return (ring.sum + ring.count / 2) / max(ring.count, 1);
}

SATIN_FUNCTION bool isFarAbove(Picture picture, int sample, int other, float hotVariance)
{
    const float excess = (float)(sample - other) * levelsPerUnit(picture);
    return excess > 0 && excess * excess >= hotVariance;
}

// A hot sample is replaced by the mean of its neighbours. It stands far above every one of them, and they are
// no brighter than the ring beyond. A star is different: the lens spreads its light over its neighbours too.
SATIN_FUNCTION int withoutHotPixel(Picture picture, int x, int y, int channel, float hotVariance)
{
    const int sample = sampleAt(picture, x, y, channel);
    // One neighbour is enough to clear nearly every sample.
    if (x > 0 && isVisible(picture, x - 1, y) &&
        !isFarAbove(picture, sample, sampleAt(picture, x - 1, y, channel), hotVariance))
        return sample;
    const Ring neighbours = ringAround(picture, x, y, channel, 1, 1);
    if (neighbours.count < 3 || !isFarAbove(picture, sample, neighbours.highest, hotVariance))
        return sample;
    const int ground = meanOf(ringAround(picture, x, y, channel, 2, 2));
    // The neighbours of a star that is one pixel wide at half its height have 6% of its peak, on average.
    const bool isStar = 25 * (meanOf(neighbours) - ground) > sample - ground;
    return isStar ? sample : meanOf(neighbours);
}

SATIN_FUNCTION int sumOfNine(Picture picture, int x, int y, int channel)
{
    int sum = 0;
    SATIN_UNROLL
    for (int at = 0; at < 9; ++at)
        sum += sampleAt(picture, x - 1 + at % 3, y - 1 + at / 3, channel);
    return sum;
}

// A block's DCT spreads a faint star over all its frequencies, where it passes for noise. So stars are found
// in the picture: the mean of 3 x 3 samples stands out from the ground on all four sides, as it does at no
// edge. This gives the share of its noise that a sample is to lose.
SATIN_FUNCTION float shareBesidePoints(Picture picture, Conversion conversion, int x, int y, int channel)
{
    const int distance = 4;
    if (min(x, y) <= distance || min(picture.width - x, picture.height - y) <= distance + 1)
        return 1;
    const int middle = sumOfNine(picture, x, y, channel);
    const float perSum = levelsPerUnit(picture) * 0.111111111f;
    float share = 0;
    for (int side = 0; side < 4 && share < 1; ++side) {
        const int offset = side % 2 == 0 ? -distance : distance;
        const int ground =
            sumOfNine(picture, x + (side < 2 ? offset : 0), y + (side < 2 ? 0 : offset), channel);
        const float excess = (float)max(middle - ground, 0) * perSum;
        const float limit = conversion.pointVariance + conversion.pointSlope * ((float)ground * perSum);
        // In steps, since devices do not all divide alike.
        const float energy = excess * excess;
        share = max(share, energy < limit ? 1.0f : energy < 1.4f * limit ? 0.5f : 0.0f);
    }
    return share;
}

// The sample that the filter sees. The colour under a transparent pixel is arbitrary, so the mean of the
// visible ones nearby stands in for it.
SATIN_FUNCTION int inputSample(Picture picture, int x, int y, int channel, float hotVariance)
{
    if (picture.channels % 2 == 0 && !isVisible(picture, x, y))
        return meanOf(ringAround(picture, x, y, channel, 1, 3));
    return hotVariance > 0 ? withoutHotPixel(picture, x, y, channel, hotVariance)
                           : sampleAt(picture, x, y, channel);
}

// Writes the source's pixel at `column` and `row` to `x` and `y` of the planes.
SATIN_FUNCTION void copyToPlanes(Picture picture, SATIN_GLOBAL float* scratch, Conversion conversion,
                                 int column, int row, int x, int y)
{
    SATIN_ARRAY(float, colour, 3) = {0};
    for (int channel = 0; channel < coloursOf(picture); ++channel)
        colour[channel] = (float)inputSample(picture, column, row, channel, conversion.hotVariance) *
                          levelsPerUnit(picture);
    if (coloursOf(picture) == 3)
        toOpponent(colour);
    for (int channel = 0; channel < coloursOf(picture); ++channel)
        scratch[indexIn(conversion.planes, channel, x, y)] = colour[channel];
}

// `x` and `y` are in the planes.
SATIN_FUNCTION void splitPixel(Picture picture, SATIN_GLOBAL float* scratch, Conversion conversion, int x,
                               int y)
{
    copyToPlanes(picture, scratch, conversion, mirrored(conversion.left + x, picture.width),
                 mirrored(conversion.top + y, picture.height), x, y);
}

// Whether `inputSample` looks at no neighbour. Loops over a row test this first, so that they vectorise, and
// then set the zero again for the compiler to see.
SATIN_FUNCTION bool samplesStandAlone(Picture picture, Conversion conversion)
{
    return picture.channels % 2 == 1 && conversion.hotVariance == 0;
}

SATIN_FUNCTION void splitRow(Picture picture, SATIN_GLOBAL float* scratch, Conversion conversion, int width,
                             int y)
{
    const int row = mirrored(conversion.top + y, picture.height);
    const int insideEnd = min(width, picture.width - conversion.left);
    for (int x = 0; x < width;) {
        if (samplesStandAlone(picture, conversion) && x >= -conversion.left && x < insideEnd) {
            conversion.hotVariance = 0;
            for (; x < insideEnd; ++x)
                copyToPlanes(picture, scratch, conversion, conversion.left + x, row, x, y);
        } else {
            splitPixel(picture, scratch, conversion, x++, y);
        }
    }
}

// `x` and `y` are in the picture, and the planes hold the noise. The result goes to pixel `at` of `target`.
// Alpha and transparent pixels stay as they are.
SATIN_FUNCTION void cleanPixel(Picture picture, SATIN_GLOBAL const float* scratch, Conversion conversion,
                               int x, int y, SATIN_GLOBAL uchar* target, int at)
{
    SATIN_ARRAY(float, noise, 3) = {0};
    for (int channel = 0; channel < coloursOf(picture); ++channel)
        noise[channel] =
            scratch[indexIn(conversion.planes, channel, x - conversion.left, y - conversion.top)];
    if (coloursOf(picture) == 3)
        fromOpponent(noise);
    SATIN_UNROLL
    for (int channel = 0; channel < picture.channels; ++channel) {
        int sample = sampleAt(picture, x, y, channel);
        if (channel < coloursOf(picture) && isVisible(picture, x, y)) {
            if (conversion.hotVariance > 0)
                sample = withoutHotPixel(picture, x, y, channel, conversion.hotVariance);
            if (conversion.pointVariance > 0)
                noise[channel] *= shareBesidePoints(picture, conversion, x, y, channel);
            const float units = noise[channel] * (picture.depth == 8 ? 1.0f : 257.0f);
            const int rounded = (int)(units + (units < 0 ? -0.5f : 0.5f));
            sample = min(max(sample - rounded, 0), (1 << picture.depth) - 1);
        }
        putSample(picture, target, at * picture.channels + channel, sample);
    }
}

SATIN_FUNCTION void cleanRow(Picture picture, SATIN_GLOBAL const float* scratch, Conversion conversion,
                             int left, int width, int y, SATIN_GLOBAL uchar* target)
{
    if (samplesStandAlone(picture, conversion) && conversion.pointVariance == 0) {
        conversion.hotVariance = conversion.pointVariance = 0;
        for (int x = 0; x < width; ++x)
            cleanPixel(picture, scratch, conversion, left + x, y, target, x);
    } else {
        for (int x = 0; x < width; ++x)
            cleanPixel(picture, scratch, conversion, left + x, y, target, x);
    }
}

SATIN_SHARED_END
