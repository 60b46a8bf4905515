#pragma once

// What happens to one 8 x 8 block (Yu and Sapiro, 2011). Its DCT gathers the picture in a few large
// coefficients and spreads the noise over all of them. The first pass calls every small coefficient noise.
// Its result, the pilot, tells the second how much of each coefficient is signal, which makes a Wiener
// filter.
//
// Both passes compute the noise and not the clean picture. So where there is no noise, a sample stays exactly
// as it was, and rounding errors are shares of the noise and not of a sample.

#include "kernels/denoise/layout.h"

SATIN_SHARED_BEGIN

SATIN_FUNCTION void loadRowDct(SATIN_GLOBAL const float* row, Lanes* frequencies)
{
    SATIN_UNROLL
    for (int x = 0; x < BLOCK; ++x)
        frequencies[x] = loadLanes(row + x);
    forwardDct(frequencies);
}

// What the table's variances are to be multiplied by, in an even row of a block and the row below it. A block
// takes its rows' mean.
SATIN_FUNCTION Lanes loadRowGain(SATIN_GLOBAL const float* scratch, SATIN_GLOBAL const float* table,
                                 const Pass* pass, int left, int y)
{
    SATIN_GLOBAL const float* luminanceRow = scratch + indexIn(pass->noisy, 0, left, y);
    Lanes sum = loadLanes(luminanceRow);
    SATIN_UNROLL
    for (int x = 1; x < BLOCK; ++x)
        sum += loadLanes(luminanceRow + x);
    const Lanes brightness = sum * (1.0f / BLOCK);

    Lanes gain = inEveryLane(table[0]);
    for (int ramp = 1; ramp < FIRST_VARIANCE; ramp += 3)
        gain += clampLanes(brightness - table[ramp], 0, table[ramp + 1]) * table[ramp + 2];

    const Falloff falloff = pass->falloff;
    const int middle = left + BLOCK / 2;
    const Lanes across = SATIN_LANE_NUMBERS + (float)(middle - falloff.centreX);
    const float down = (float)(y - falloff.centreY);
    const Lanes factor =
        clampLanes(falloff.least + falloff.slope * (across * across + down * down), 0, falloff.most);
    return gain * (factor * factor);
}

SATIN_FUNCTION Lanes blockGain(const Lanes* rowGains)
{
    Lanes sum = rowGains[0];
    SATIN_UNROLL
    for (int y = 1; y < BLOCK; ++y)
        sum += rowGains[y];
    return sum * (1.0f / BLOCK);
}

SATIN_FUNCTION Lanes varianceAt(const float* variances, int v, Lanes gain)
{
    return gain * variances[2 * v] + variances[2 * v + 1];
}

// The next two take one horizontal frequency of a block's eight rows, and replace it by its noise. They give
// the sum of the squares of the shares that they kept. The block's mean has a variance of zero, so it is
// always kept.

SATIN_FUNCTION Lanes thresholdColumn(Lanes* column, const float* variances, Lanes gain)
{
    // A coefficient within 2.5 standard deviations of zero counts as noise.
    const float squaredThreshold = 6.25f;
    const Lanes zero = inEveryLane(0);
    Lanes kept = zero;
    forwardDct(column);
    SATIN_UNROLL
    for (int v = 0; v < BLOCK; ++v) {
        const Lanes energy = column[v] * column[v];
        const Lanes limit = varianceAt(variances, v, gain) * squaredThreshold;
        kept += energy < limit ? zero : inEveryLane(1);
        column[v] = energy < limit ? column[v] : zero;
    }
    inverseDct(column);
    return kept;
}

SATIN_FUNCTION Lanes wienerColumn(Lanes* column, Lanes* pilot, const float* variances, Lanes gain)
{
    // It keeps a zero away from `reciprocal`, and is far below the variance of rounding to 16 bits.
    const float tiny = 1e-12f;
    Lanes kept = inEveryLane(0);
    forwardDct(column);
    forwardDct(pilot);
    SATIN_UNROLL
    for (int v = 0; v < BLOCK; ++v) {
        const Lanes variance = varianceAt(variances, v, gain);
        const Lanes noiseShare = variance * reciprocal(pilot[v] * pilot[v] + variance + tiny);
        const Lanes signalShare = 1.0f - noiseShare;
        kept += signalShare * signalShare;
        column[v] *= noiseShare;
    }
    inverseDct(column);
    return kept;
}

// A block that keeps few coefficients keeps little noise, so it counts more among those that cover a pixel.
// That also keeps the ringing of a block with an edge out of the flat area beside it.
SATIN_FUNCTION Lanes blockWeight(Lanes kept)
{
    return reciprocal(kept);
}

// The share of its noise that a block gives up: all of it where it is flat, and less the more detail it
// holds.
SATIN_FUNCTION Lanes removedShare(Lanes kept, float detail)
{
    const Lanes detailed = kept - 1.0f;
    return 1.0f - detail * (detailed * reciprocal(detailed + 2.0f));
}

// The noise at a pixel, from the weighted sums of its blocks. The two inverse transforms left a factor of 8
// each.
SATIN_FUNCTION Lanes meanNoise(Lanes sum, Lanes weight)
{
    return sum * reciprocal(weight) * (1.0f / BLOCK_AREA);
}

SATIN_SHARED_END
