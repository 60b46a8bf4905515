#pragma once

// What a mosaic needs before and after the network. scripts/training/reference.py defines the numbers.

#include "kernels/network/bands.h"

SATIN_SHARED_BEGIN

// A mosaic is loaded as three colours, which some other demosaic has filled in, and then these planes: the
// sample that was measured, and its colour.
enum { PLANE_OF_SAMPLES = 3, PLANE_OF_SITES, MOSAIC_PLANES };
// Its linear demosaic has three colours, and then its fine band, which is all luma.
enum { PLANE_OF_FINE = 3, BASE_PLANES };

SATIN_FUNCTION int colourOf(Triple rgb, int site)
{
    return site == 0 ? rgb.first : site == 1 ? rgb.second : rgb.third;
}

// Sums of samples and of their weights: for red, for blue, and for all three.
SATIN_STRUCT(SiteSums)
{
    int red;
    int blue;
    int all;
    // Ten bits for each colour.
    int weights;
};

SATIN_FUNCTION SiteSums withSite(SiteSums sums, SATIN_GLOBAL const int* scratch, Tensor mosaic, int weight,
                                 int x, int y)
{
    const int share = weight * scratch[wordIndex(mosaic, PLANE_OF_SAMPLES, x, y)];
    const int site = scratch[wordIndex(mosaic, PLANE_OF_SITES, x, y)];
    const SiteSums more = {sums.red + (site == 0 ? share : 0), sums.blue + (site == 2 ? share : 0),
                           sums.all + share, sums.weights + (weight << 10 * site)};
    return more;
}

// As `roundedQuotient`, but floats make vectors, and whatever a device's division misses by is
// put right. With no weight it gives `otherwise`.
SATIN_FUNCTION int weightedMean(int sum, int weight, int otherwise)
{
    const int divisor = max(weight, 1);
    const int raised = (weight == 0 ? otherwise : sum) + (divisor >> 1) + divisor * WORKING_ONE;
    const int guess = (int)((float)raised / (float)divisor);
    const int rest = raised - guess * divisor;
    return guess + (rest >= divisor ? 1 : 0) - (rest < 0 ? 1 : 0) - WORKING_ONE;
}

// All three smooth colours get the fine detail of the one that was measured.
SATIN_FUNCTION void putBase(SATIN_GLOBAL int* scratch, Tensor mosaic, SiteSums sums, Tensor base, int x,
                            int y)
{
    const int sample = scratch[wordIndex(mosaic, PLANE_OF_SAMPLES, x, y)];
    const Triple smooth = {weightedMean(sums.red, sums.weights & 1023, sample),
                           weightedMean(sums.all - sums.red - sums.blue, sums.weights >> 10 & 1023, sample),
                           weightedMean(sums.blue, sums.weights >> 20, sample)};
    const int fine = sample - colourOf(smooth, scratch[wordIndex(mosaic, PLANE_OF_SITES, x, y)]);
    const Triple grey = {fine, fine, fine};
    putTriple(scratch, base, x, y, addedTriples(smooth, grey, 1));
    scratch[wordIndex(base, PLANE_OF_FINE, x, y)] = fine;
}

// For a pixel that is two or more from every edge.
SATIN_FUNCTION void demosaicPlace(SATIN_GLOBAL int* scratch, Tensor mosaic, Tensor base, int x, int y)
{
    SiteSums sums = {0, 0, 0, 0};
    SATIN_UNROLL
    for (int down = -2; down <= 2; ++down) {
        SATIN_UNROLL
        for (int across = -2; across <= 2; ++across)
            sums =
                withSite(sums, scratch, mosaic, binomialAt(across) * binomialAt(down), x + across, y + down);
    }
    putBase(scratch, mosaic, sums, base, x, y);
}

// The same anywhere. Only the pixels inside count.
SATIN_FUNCTION void demosaicEdgePlace(SATIN_GLOBAL int* scratch, Tensor mosaic, Area pixels, Tensor base,
                                      int x, int y)
{
    SiteSums sums = {0, 0, 0, 0};
    for (int row = max(y - 2, pixels.top); row < min(y + 3, pixels.bottom); ++row) {
        for (int column = max(x - 2, pixels.left); column < min(x + 3, pixels.right); ++column)
            sums = withSite(sums, scratch, mosaic, binomialAt(column - x) * binomialAt(row - y), column, row);
    }
    putBase(scratch, mosaic, sums, base, x, y);
}

// What the first guide says of a site: red lies above the byte that stands for zero, and blue below.
SATIN_FUNCTION int siteByte(SATIN_GLOBAL const int* scratch, Tensor mosaic, int x, int y)
{
    return 160 - 32 * scratch[wordIndex(mosaic, PLANE_OF_SITES, x, y)];
}

SATIN_SHARED_END
