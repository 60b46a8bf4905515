#pragma once

// A pass over one band of rows in one channel, as a CPU does it: the built-in engine, and passes_cpu.cl.
//
// Each lane holds a column of blocks, and walks down it. A row is transformed once, when it enters the window
// of eight, and serves every block that holds it. The blocks' noise is summed while still in horizontal
// frequencies, so a row is also transformed back only once, when it leaves the window.
//
// A pixel's sum runs from its top block to its bottom one, and then from its left column of blocks to its
// right.

#include "kernels/denoise/shrink.h"

SATIN_SHARED_BEGIN

// The last eight rows. Row y is at y % BLOCK, and its frequency u at u * BLOCK from there.
SATIN_STRUCT(RowWindow)
{
    SATIN_ARRAY(Lanes, noisy, BLOCK_AREA);
    SATIN_ARRAY(Lanes, pilot, BLOCK_AREA);
    SATIN_ARRAY(Lanes, gains, BLOCK);
    SATIN_ARRAY(Lanes, noise, BLOCK_AREA);
    SATIN_ARRAY(Lanes, weights, BLOCK);
};

// What a row's blocks have added to pixels beyond the last lane.
SATIN_STRUCT(Carry)
{
    Lanes noise;
    Lanes weights;
};

SATIN_FUNCTION void enterRow(RowWindow* window, SATIN_GLOBAL const float* scratch,
                             SATIN_GLOBAL const float* table, const Pass* pass, bool guided, int channel,
                             int x, int y)
{
    const int row = y & (BLOCK - 1);
    SATIN_ARRAY(Lanes, frequencies, BLOCK);
    loadRowDct(scratch + indexIn(pass->noisy, channel, x, y), frequencies);
    SATIN_UNROLL
    for (int u = 0; u < BLOCK; ++u) {
        window->noisy[u * BLOCK + row] = frequencies[u];
        window->noise[u * BLOCK + row] = inEveryLane(0);
    }
    if (guided) {
        loadRowDct(scratch + indexIn(pass->pilot, channel, x, y), frequencies);
        SATIN_UNROLL
        for (int u = 0; u < BLOCK; ++u)
            window->pilot[u * BLOCK + row] = frequencies[u];
    }
    if (row % 2 == 0)
        window->gains[row] = window->gains[row + 1] = loadRowGain(scratch, table, pass, x, y);
    window->weights[row] = inEveryLane(0);

    // A walk down the rows is no pattern that a CPU foresees, so ask for what the next walk will need.
    const int ahead = x + 2 * FLOAT_LANES;
    SATIN_PREFETCH(scratch + indexIn(pass->noisy, channel, ahead, y));
    SATIN_PREFETCH(scratch + indexIn(pass->noisy, 0, ahead, y));
    SATIN_PREFETCH(scratch + indexIn(pass->pilot, channel, ahead, y));
    SATIN_PREFETCH(scratch + indexIn(pass->target, channel, ahead, y));
}

// Copies eight rows of the window in their order, from the row `top` down.
SATIN_FUNCTION void readColumn(const Lanes* rows, int top, Lanes* column)
{
    SATIN_UNROLL
    for (int y = 0; y < BLOCK; ++y)
        column[y] = rows[(top + y) & (BLOCK - 1)];
}

SATIN_FUNCTION void filterBlock(RowWindow* window, const float* variances, bool guided, float detail, int top)
{
    SATIN_ARRAY(Lanes, column, BLOCK);
    readColumn(window->gains, top, column);
    const Lanes gain = blockGain(column);

    SATIN_ARRAY(Lanes, noise, BLOCK_AREA);
    Lanes kept = inEveryLane(0);
    for (int first = 0; first < BLOCK_AREA; first += BLOCK) {
        readColumn(window->noisy + first, top, column);
        if (guided) {
            SATIN_ARRAY(Lanes, pilot, BLOCK);
            readColumn(window->pilot + first, top, pilot);
            kept += wienerColumn(column, pilot, variances + 2 * first, gain);
        } else {
            kept += thresholdColumn(column, variances + 2 * first, gain);
        }
        readColumn(column, 0, noise + first);
    }

    const Lanes weight = blockWeight(kept);
    const Lanes factor = weight * removedShare(kept, detail);
    for (int y = 0; y < BLOCK; ++y) {
        const int row = (top + y) & (BLOCK - 1);
        window->weights[row] += weight;
        SATIN_UNROLL
        for (int first = 0; first < BLOCK_AREA; first += BLOCK)
            window->noise[first + row] += noise[first + y] * factor;
    }
}

// Adds `parts[x]` of each lane to the pixel x further right, and gives the sums at the lanes' own pixels.
SATIN_FUNCTION Lanes overlapAndAdd(const Lanes* parts, Lanes* carry)
{
    const Lanes zero = inEveryLane(0);
    Lanes sum = *carry;
    *carry = zero;
#define ADD_PART(x)                                                                                          \
    sum += SATIN_SHIFTED_IN(zero, parts[x], x);                                                              \
    *carry += SATIN_SHIFTED_IN(parts[x], zero, x)
    ADD_PART(7);
    ADD_PART(6);
    ADD_PART(5);
    ADD_PART(4);
    ADD_PART(3);
    ADD_PART(2);
    ADD_PART(1);
#undef ADD_PART
    return sum + parts[0];
}

SATIN_FUNCTION void leaveRow(const RowWindow* window, Carry* carry, SATIN_GLOBAL float* scratch,
                             const Pass* pass, bool guided, int channel, int x, int y)
{
    const int row = y & (BLOCK - 1);
    SATIN_ARRAY(Lanes, parts, BLOCK);
    SATIN_ARRAY(Lanes, weights, BLOCK);
    SATIN_UNROLL
    for (int u = 0; u < BLOCK; ++u) {
        parts[u] = window->noise[u * BLOCK + row];
        weights[u] = window->weights[row];
    }
    inverseDct(parts);
    const Lanes noise =
        meanNoise(overlapAndAdd(parts, &carry->noise), overlapAndAdd(weights, &carry->weights));
    const Lanes result = guided ? noise : loadLanes(scratch + indexIn(pass->noisy, channel, x, y)) - noise;
    // The pixels of the halo and of the slack get values too, which nothing uses.
    storeLanes(result, scratch + indexIn(pass->target, channel, x, y));
}

// The first pass writes the pilot. The second, which is `guided`, writes the noise.
SATIN_FUNCTION void filterBand(SATIN_GLOBAL float* scratch, SATIN_GLOBAL const float* table, const Pass* pass,
                               bool guided, int channel, int band)
{
    const int top = pass->region.top + band * BAND_ROWS;
    const int bottom = min(top + BAND_ROWS, pass->region.bottom);
    SATIN_ARRAY(float, variances, CHANNEL_VARIANCES);
    for (int at = 0; at < CHANNEL_VARIANCES; ++at)
        variances[at] = table[pass->variances + channel * CHANNEL_VARIANCES + at];
    const float detail = channel == 0 ? pass->detail : 0;

    RowWindow window;
    SATIN_ARRAY(Carry, carries, BAND_ROWS);
    for (int y = 0; y < bottom - top; ++y)
        carries[y].noise = carries[y].weights = inEveryLane(0);
    for (int x = pass->region.left - COLUMN_HALO; x < pass->region.right; x += FLOAT_LANES) {
        int entered = top - ROW_HALO;
        for (int blockTop = top - ROW_HALO; blockTop < bottom; blockTop += ROW_STEP) {
            for (; entered < blockTop + BLOCK; ++entered)
                enterRow(&window, scratch, table, pass, guided, channel, x, entered);
            if (hasBlocksAt(pass, channel, blockTop))
                filterBlock(&window, variances, guided, detail, blockTop);
            for (int y = max(blockTop, top); y < blockTop + ROW_STEP; ++y)
                leaveRow(&window, carries + (y - top), scratch, pass, guided, channel, x, y);
        }
    }
}

SATIN_SHARED_END
