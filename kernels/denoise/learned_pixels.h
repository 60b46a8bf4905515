#pragma once

// The first and the last step of the learned Denoise: from a picture's pixel to working samples, and from
// their correction to a clean pixel.

#include "kernels/denoise/light.h"
#include "kernels/denoise/pixels.h"
#include "kernels/network/mosaic.h"

SATIN_SHARED_BEGIN

enum { SOURCE_PICTURE, SOURCE_LIGHT, SOURCE_MOSAIC };

SATIN_STRUCT(NetworkEnds)
{
    Tensor colours;
    Tensor correction;
    // The source's pixel at the place (0, 0).
    int left;
    int top;
    float hotVariance;
    int source;
    // A mosaic's colours, from the source's corner. Each holds two rows of six, with two bits for a site.
    int upperSites;
    int middleSites;
    int lowerSites;
};
SATIN_KERNEL_ARGUMENT(NetworkEnds);

// A picture is extended to whole cells by reflection about its outermost pixels.
SATIN_FUNCTION int reflected(int position, int length)
{
    const int period = max(2 * length - 2, 1);
    const int inPeriod = max(position, -position) % period;
    return min(inPeriod, period - inPeriod);
}

SATIN_FUNCTION int workingOf(Picture picture, int source, int sample)
{
    return source != SOURCE_PICTURE && picture.depth == 16 ? roundedShift(5 * sample, 2) - LIGHT_PEDESTAL
                                                           : sample * (picture.depth == 8 ? 257 : 1);
}

SATIN_FUNCTION int sampleOf(Picture picture, int source, int working)
{
    const bool isLight = source != SOURCE_PICTURE && picture.depth == 16;
    const int value = min(max(working, isLight ? -LIGHT_PEDESTAL : 0), WORKING_ONE - 1);
    // At 8 bits, the same as rounding `value / 257`.
    return isLight              ? (4 * (value + LIGHT_PEDESTAL) + 2) / 5
           : picture.depth == 8 ? (value * 255 + 32895) >> 16
                                : value;
}

SATIN_FUNCTION int siteAt(NetworkEnds ends, int column, int row)
{
    const int pair = row % 6 / 2;
    const int sites = pair == 0 ? ends.upperSites : pair == 1 ? ends.middleSites : ends.lowerSites;
    return sites >> (12 * (row % 2) + 2 * (column % 6)) & 3;
}

SATIN_FUNCTION void loadPixel(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, bool isMosaic,
                              int column, int row, int x, int y)
{
    const int red = workingOf(picture, ends.source, inputSample(picture, column, row, 0, ends.hotVariance));
    Triple rgb = {red, red, red};
    if (coloursOf(picture) == 3) {
        rgb.second = workingOf(picture, ends.source, inputSample(picture, column, row, 1, ends.hotVariance));
        rgb.third = workingOf(picture, ends.source, inputSample(picture, column, row, 2, ends.hotVariance));
    }
    putTriple(scratch, ends.colours, x, y, rgb);
    if (isMosaic) {
        const int site = siteAt(ends, column, row);
        scratch[wordIndex(ends.colours, PLANE_OF_SAMPLES, x, y)] = colourOf(rgb, site);
        scratch[wordIndex(ends.colours, PLANE_OF_SITES, x, y)] = site;
    }
}

SATIN_FUNCTION void loadPlaces(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, bool isMosaic,
                               int left, int right, int y)
{
    const int row = reflected(ends.top + y, picture.height);
    const int insideEnd = min(right, picture.width - ends.left);
    for (int x = left; x < right;) {
        // Where `inputSample` looks at no neighbour, the compiler must see that to make vectors.
        if (picture.channels % 2 == 1 && ends.hotVariance == 0 && x >= -ends.left && x < insideEnd) {
            ends.hotVariance = 0;
            SATIN_INDEPENDENT
            for (; x < insideEnd; ++x)
                loadPixel(picture, scratch, ends, isMosaic, ends.left + x, row, x, y);
        } else {
            loadPixel(picture, scratch, ends, isMosaic, reflected(ends.left + x, picture.width), row, x, y);
            ++x;
        }
    }
}

SATIN_FUNCTION int measuredAt(Picture picture, NetworkEnds ends, int column, int row)
{
    return sampleAt(picture, column, row, siteAt(ends, column, row));
}

// By about ten times in light, which no lens lets a star do.
SATIN_FUNCTION bool outshines(Picture picture, int working, int sample)
{
    return working > 3 * max(workingOf(picture, SOURCE_MOSAIC, sample), 0) + WORKING_ONE / 16;
}

// The network removes hot sites, but a glaring one would leave a tint. So a site that outshines all within
// two pixels becomes the mean of those of its colour.
SATIN_FUNCTION int mendedSite(Picture picture, NetworkEnds ends, int column, int row, int working)
{
    if (min(column, row) < 2 || column + 2 >= picture.width || row + 2 >= picture.height ||
        !outshines(picture, working, measuredAt(picture, ends, column - 1, row)))
        return working;
    int brightest = 0;
    int sum = 0;
    int count = 0;
    for (int around = 0; around < 25; ++around) {
        const int x = column + around % 5 - 2;
        const int y = row + around / 5 - 2;
        if (x == column && y == row)
            continue;
        const int sample = measuredAt(picture, ends, x, y);
        const int isAlike = siteAt(ends, x, y) == siteAt(ends, column, row) ? 1 : 0;
        brightest = max(brightest, sample);
        sum += isAlike * sample;
        count += isAlike;
    }
    return outshines(picture, working, brightest) ? workingOf(picture, SOURCE_MOSAIC, sum / max(count, 1))
                                                  : working;
}

SATIN_FUNCTION void mendPlaces(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, int left,
                               int right, int y)
{
    const int row = reflected(ends.top + y, picture.height);
    for (int x = left; x < right; ++x) {
        const int column = ends.left + x;
        const int at = wordIndex(ends.colours, PLANE_OF_SAMPLES, x, y);
        scratch[at] = mendedSite(
            picture, ends, column >= 0 && column < picture.width ? column : reflected(column, picture.width),
            row, scratch[at]);
    }
}

// Only one format can hold a mosaic, so the others need no code for it.
SATIN_FUNCTION bool holdsMosaic(Picture picture, NetworkEnds ends)
{
    return picture.depth == 16 && picture.channels == 3 && ends.source == SOURCE_MOSAIC;
}

// `left`, `right` and `y` are places.
SATIN_FUNCTION void loadRow(Picture picture, SATIN_GLOBAL int* scratch, NetworkEnds ends, int left, int right,
                            int y)
{
    if (holdsMosaic(picture, ends)) {
        loadPlaces(picture, scratch, ends, true, left, right, y);
        mendPlaces(picture, scratch, ends, left, right, y);
    } else {
        loadPlaces(picture, scratch, ends, false, left, right, y);
    }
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
    const bool isInColours = coloursOf(picture) == 1 || holdsMosaic(picture, ends);
    SATIN_INDEPENDENT
    for (int x = left; x < right; ++x) {
        const Triple change = tripleAt(scratch, ends.correction, x, y);
        const Triple clean = addedTriples(tripleAt(scratch, ends.colours, x, y),
                                          isInColours ? change : fromLumaChroma(change), 1);
        const int grain = grainAt(scratch, ends.correction, x, y);
        SATIN_UNROLL
        for (int channel = 0; channel < picture.channels; ++channel) {
            int sample = sampleOf(picture, ends.source, colourOf(clean, channel) + grain);
            if (channel >= coloursOf(picture) || !isVisible(picture, ends.left + x, ends.top + y))
                sample = sampleAt(picture, ends.left + x, ends.top + y, channel);
            putSample(picture, target, (x - left) * picture.channels + channel, sample);
        }
    }
}

SATIN_SHARED_END
