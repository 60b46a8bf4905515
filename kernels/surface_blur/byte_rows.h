#pragma once

// Direct sums of bytes on a CPU, for a block of 32 pixels in a row.
//
// A vector of 32 taps is sixteen pairs, and pair n serves both the pixels 2n and 2n + 1. Together their
// windows are radius + 1 pairs wide. The even pixel ignores the last tap, and the odd one the first.
//
//     taps    | a b | c d | e f |       at radius 2
//     even      a b   c d   e
//     odd         b   c d   e f

#include "kernels/surface_blur/byte_layout.h"
#include "kernels/surface_blur/byte_vectors.h"

SATIN_SHARED_BEGIN

// The weights of a block, and its moments about the centres. Pixel n is lane n / 4 of vector n % 4. A whole
// window's fit: a tap's moment is at most 8,192, and there are at most 40,401 taps.
SATIN_STRUCT(BlockSums)
{
    SATIN_ARRAY(int8, weights, 4);
    SATIN_ARRAY(int8, moments, 4);
};

// Sums of a block that are still 16 bits wide.
SATIN_STRUCT(PartialSums)
{
    ShortSums even;
    ShortSums odd;
    int room; // for so many more pairs
    int sign; // with which they go into the block's sums
};

// What the taps of a block are weighed against.
SATIN_STRUCT(Centres)
{
    short16 even; // each twice, as signed bytes
    short16 odd;
};

SATIN_LOCAL SATIN_GLOBAL const uchar* centreAt(ByteArguments blur, const BytePlane* plane, int x, int y)
{
    return plane->values + ((y + blur.radius) * plane->pitch + x + plane->margin + blur.radius);
}

SATIN_LOCAL Centres centresOf(SATIN_GLOBAL const uchar* pixels)
{
    const uint8 bytes = SATIN_AS(uint8, loadSignedBytes(pixels));
    const uint8 even = bytes & 0x00FF00FFu;
    const uint8 odd = bytes & 0xFF00FF00u;
    const Centres centres = {SATIN_AS(short16, even | (even << 8)), SATIN_AS(short16, odd | (odd >> 8))};
    return centres;
}

SATIN_LOCAL PartialSums noPartialSums(ByteArguments blur, int sign)
{
    const short16 zero = SATIN_EVERY_LANE(short16, (short)0);
    const PartialSums partial = {{zero, zero}, {zero, zero}, blur.pairsPerSum, sign};
    return partial;
}

SATIN_LOCAL void addWidened(int8* sums, short16 even, short16 odd, int sign)
{
    even *= (short)sign;
    odd *= (short)sign;
    sums[0] += evenShorts(even);
    sums[1] += evenShorts(odd);
    sums[2] += oddShorts(even);
    sums[3] += oddShorts(odd);
}

SATIN_LOCAL void addPartialSums(BlockSums* sums, const PartialSums* partial)
{
    addWidened(sums->weights, partial->even.weights, partial->odd.weights, partial->sign);
    addWidened(sums->moments, partial->even.moments, partial->odd.moments, partial->sign);
}

// Adds one vector of taps to the partial sums, and those to the block's when they are full.
SATIN_LOCAL void addVector(ByteArguments blur, BlockSums* sums, PartialSums* partial, const Centres* centres,
                           SATIN_GLOBAL const uchar* from, short16 evenPeaks, short16 oddPeaks)
{
    const short16 taps = loadSignedBytes(from);
    addTapPairs(&partial->even, taps, centres->even, evenPeaks, blur.slope);
    addTapPairs(&partial->odd, taps, centres->odd, oddPeaks, blur.slope);
    if (--partial->room == 0) {
        addPartialSums(sums, partial);
        *partial = noPartialSums(blur, partial->sign);
    }
}

SATIN_LOCAL void addRowsAtSlope(ByteArguments blur, int slope, BlockSums* sums, const Centres* centres,
                                SATIN_GLOBAL const uchar* corner, int pitch, int rows, int sign)
{
    blur.slope = slope;
    const short16 firstPeaks = SATIN_EVERY_LANE(short16, (short)blur.peak);
    const short16 secondPeaks = SATIN_AS(short16, SATIN_AS(uint8, firstPeaks) << 8);
    const short16 peaks = firstPeaks | secondPeaks;
    PartialSums partial = noPartialSums(blur, sign);
    for (int row = 0; row < rows; ++row, corner += pitch) {
        SATIN_GLOBAL const uchar* last = corner + 2 * blur.radius;
        addVector(blur, sums, &partial, centres, corner, peaks, secondPeaks);
        for (SATIN_GLOBAL const uchar* pair = corner + 2; pair != last; pair += 2)
            addVector(blur, sums, &partial, centres, pair, peaks, peaks);
        addVector(blur, sums, &partial, centres, last, firstPeaks, peaks);
    }
    addPartialSums(sums, &partial);
}

// Adds `sign` times some rows of a block's windows. `corner` is the first tap of the first pixel.
SATIN_LOCAL void addWindowRows(ByteArguments blur, BlockSums* sums, const Centres* centres,
                               SATIN_GLOBAL const uchar* corner, int pitch, int rows, int sign)
{
    // The slope is a number of instructions, so each has a loop of its own, in which it is a constant.
    if (blur.slope == 1)
        addRowsAtSlope(blur, 1, sums, centres, corner, pitch, rows, sign);
    else if (blur.slope == 2)
        addRowsAtSlope(blur, 2, sums, centres, corner, pitch, rows, sign);
    else
        addRowsAtSlope(blur, 4, sums, centres, corner, pitch, rows, sign);
}

// `centres + moments / weights`, to nearest with ties to even. The float quotient only names the two integers
// between which the mean lies, or just under the lower. The exact remainder chooses, so no device's rounding
// changes a result.
SATIN_LOCAL int8 roundedByteMeans(int8 centres, int8 moments, int8 weights)
{
    // Conversion truncates towards zero, so the quotient is made positive first.
    const float8 quotients = SATIN_CONVERT(float8, moments) / SATIN_CONVERT(float8, weights);
    const int8 changes = SATIN_CONVERT(int8, quotients + 256.25f) - 256;
    const int8 lower = centres + changes;
    const int8 remainders = moments - changes * weights;
    // The shift gives -1 where the remainder is over half the weight, or half of it and the lower is odd.
    return lower - ((weights - remainders - remainders - (lower & 1)) >> 31);
}

SATIN_LOCAL void storeBlock(ByteArguments blur, const BytePlane* plane, const BlockSums* sums, int x, int y)
{
    const int8 centres = SATIN_AS(int8, loadBytes(centreAt(blur, plane, x, y)));
    uint8 results = SATIN_EVERY_LANE(uint8, 0u);
    SATIN_UNROLL
    for (int byte = 0; byte < 4; ++byte) {
        const int8 means =
            roundedByteMeans((centres >> (8 * byte)) & 0xFF, sums->moments[byte], sums->weights[byte]);
        results |= SATIN_AS(uint8, means) << (8 * byte);
    }
    storeBytes(results, plane->results + (y * plane->pitch + x));
}

SATIN_LOCAL void sumBytesDirectly(ByteArguments blur, const BytePlane* plane)
{
    const int8 zero = SATIN_EVERY_LANE(int8, 0);
    for (int y = 0; y < plane->height; ++y) {
        for (int x = 0; x < plane->width; x += BLOCK_WIDTH) {
            const Centres centres = centresOf(centreAt(blur, plane, x, y));
            BlockSums sums = {{zero, zero, zero, zero}, {zero, zero, zero, zero}};
            addWindowRows(blur, &sums, &centres, plane->values + (y * plane->pitch + x + plane->margin),
                          plane->pitch, 2 * blur.radius + 1, 1);
            storeBlock(blur, plane, &sums, x, y);
        }
    }
}

SATIN_SHARED_END
