#pragma once

// Direct sums at 8 bits without transparency, where a weight fits a byte and a difference within reach a
// signed byte. A block is as many pixels of a row as a vector has bytes.
//
// A vector of taps is taken in pairs, and pair n serves both the pixels 2n and 2n + 1. Together their windows
// are radius + 1 pairs wide. The even pixel ignores the last tap, and the odd one the first.
//
//     taps    | a b | c d | e f |       at radius 2
//     even      a b   c d   e
//     odd         b   c d   e f

#include "kernels/surface_blur/cpu/means.h"
#include "kernels/surface_blur/cpu/pairs.h"
#include "kernels/surface_blur/cpu/tile.h"

SATIN_VECTORS_BEGIN

// The weights of half a block's taps, and their moments about the centres.
SATIN_STRUCT(ShortSums)
{
    Shorts weights;
    Shorts moments;
};

// `addTapPairs` adds two taps to each of the sums. Taps and centres are signed bytes, and peaks unsigned
// ones. A tap whose peak is zero counts for nothing.
#if X86_INSTRUCTIONS

SATIN_INSTRUCTION(Shorts, subtractBytesSaturating, "vpsubsb")
SATIN_INSTRUCTION(Shorts, subtractBytesToZero, "vpsubusb")
SATIN_INSTRUCTION(Shorts, multiplyBytePairs, "vpmaddubsw")

// At a slope of 2, this is eight instructions. Both subtractions saturate: the first only out of reach, and
// the second to make the weight zero there.
SATIN_LOCAL void addTapPairs(ShortSums* sums, Shorts taps, Shorts centres, Shorts peaks, int slope)
{
    const Shorts differences = subtractBytesSaturating(taps, centres);
    Shorts distances;
    __asm__("vpabsb %1, %0" : "=v"(distances) : "v"(differences));
    Shorts weights = peaks;
    SATIN_UNROLL
    for (int step = 0; step < slope; ++step)
        weights = subtractBytesToZero(weights, distances);
    sums->weights += multiplyBytePairs(weights, everyShort(0x0101));
    sums->moments += multiplyBytePairs(weights, differences);
}

#else

SATIN_LOCAL void addTapPairs(ShortSums* sums, Shorts taps, Shorts centres, Shorts peaks, int slope)
{
    SATIN_UNROLL
    for (int shift = 8; shift >= 0; shift -= 8) {
        const Shorts differences =
            asShorts((asSignedShorts(taps << shift) >> 8) - (asSignedShorts(centres) >> 8));
        const Shorts weights =
            subtractToZero(peaks << shift >> 8, shortMagnitudes(differences) * (ushort)slope);
        sums->weights += weights;
        sums->moments += weights * differences;
    }
}

#endif

// The sums of a block. Pixel n is lane n / 4 of vector n % 4. A whole window's fit: a tap's moment is at most
// 8,192, and there are at most 40,401 taps.
SATIN_STRUCT(BlockSums)
{
    SATIN_ARRAY(Ints, weights, 4);
    SATIN_ARRAY(Ints, moments, 4);
};

// Sums of a block that are still 16 bits wide.
SATIN_STRUCT(PartialSums)
{
    ShortSums even;
    ShortSums odd;
    int room; // for so many more pairs
    int sign; // with which they go into the block's sums
};

// What the taps of a block are weighed against: each pixel twice, as signed bytes.
SATIN_STRUCT(Centres)
{
    Shorts even;
    Shorts odd;
};

// Every byte less 128.
SATIN_LOCAL Shorts loadSignedBytes(SATIN_GLOBAL const uchar* from)
{
    return asShorts(loadVector(from) ^ 0x80808080u);
}

SATIN_LOCAL Centres centresOf(const CpuBlur* blur, const Plane* plane, int x, int y)
{
    const Shorts bytes = loadSignedBytes(plane->values + centreOf(blur, plane, x, y));
    const Centres centres = {(bytes << 8) | (bytes & (ushort)0xFF), (bytes >> 8) | (bytes & (ushort)0xFF00)};
    return centres;
}

SATIN_LOCAL PartialSums noPartialSums(const CpuBlur* blur, int sign)
{
    const Shorts zero = everyShort(0);
    const PartialSums partial = {{zero, zero}, {zero, zero}, blur->pairsPerSum, sign};
    return partial;
}

SATIN_LOCAL void addWidened(Ints* sums, Shorts even, Shorts odd, int sign)
{
    SATIN_UNROLL
    for (int pixel = 0; pixel < 4; ++pixel)
        sums[pixel] += signedHalves((pixel % 2 == 0 ? even : odd) * (ushort)sign, pixel >= 2);
}

SATIN_LOCAL void addPartialSums(BlockSums* sums, const PartialSums* partial)
{
    addWidened(sums->weights, partial->even.weights, partial->odd.weights, partial->sign);
    addWidened(sums->moments, partial->even.moments, partial->odd.moments, partial->sign);
}

// Adds one vector of taps to the partial sums, and those to the block's when they are full.
SATIN_LOCAL void addVector(const CpuBlur* blur, BlockSums* sums, PartialSums* partial, const Centres* centres,
                           SATIN_GLOBAL const uchar* from, Shorts evenPeaks, Shorts oddPeaks)
{
    const Shorts taps = loadSignedBytes(from);
    addTapPairs(&partial->even, taps, centres->even, evenPeaks, blur->slope);
    addTapPairs(&partial->odd, taps, centres->odd, oddPeaks, blur->slope);
    if (blur->pairsPerSum > 0 && --partial->room == 0) {
        addPartialSums(sums, partial);
        *partial = noPartialSums(blur, partial->sign);
    }
}

// Adds `sign` times some rows of a block's windows, from the first tap of its first pixel. The slope is a
// number of instructions, so it must be a constant. A `pairsPerSum` of zero says that all the rows fit.
SATIN_LOCAL void addWindowRows(const CpuBlur* blur, BlockSums* sums, const Centres* centres,
                               SATIN_GLOBAL const uchar* corner, int pitch, int rows, int sign)
{
    const Shorts firstPeaks = everyShort(blur->peak);
    const Shorts secondPeaks = firstPeaks << 8;
    const Shorts peaks = firstPeaks | secondPeaks;
    PartialSums partial = noPartialSums(blur, sign);
    for (int row = 0; row < rows; ++row, corner += pitch) {
        SATIN_GLOBAL const uchar* last = corner + 2 * blur->radius;
        addVector(blur, sums, &partial, centres, corner, peaks, secondPeaks);
        for (SATIN_GLOBAL const uchar* pair = corner + 2; pair != last; pair += 2)
            addVector(blur, sums, &partial, centres, pair, peaks, peaks);
        addVector(blur, sums, &partial, centres, last, firstPeaks, peaks);
    }
    addPartialSums(sums, &partial);
}

SATIN_LOCAL void storeBlock(const CpuBlur* blur, const Plane* plane, const BlockSums* sums, int x, int y)
{
    const Ints centres = asInts(loadVector(plane->values + centreOf(blur, plane, x, y)));
    UInts results = everyUInt(0);
    SATIN_UNROLL
    for (int byte = 0; byte < 4; ++byte) {
        const Ints means = roundedNarrowMeans((centres >> (8 * byte)) & 0xFF, asUInts(sums->moments[byte]),
                                              asUInts(sums->weights[byte]), false);
        results |= asUInts(means) << (8 * byte);
    }
    storeVector(results, plane->results + (y * plane->pitch + x));
}

SATIN_LOCAL void sumBlocks(CpuBlur blur, int radius, int pairsPerSum, const Plane* plane)
{
    blur.radius = radius;
    blur.pairsPerSum = pairsPerSum;
    const Ints zero = everyInt(0);
    for (int y = 0; y < plane->height; ++y) {
        for (int x = 0; x < plane->width; x += VECTOR_BYTES) {
            const Centres centres = centresOf(&blur, plane, x, y);
            BlockSums sums = {{zero, zero, zero, zero}, {zero, zero, zero, zero}};
            addWindowRows(&blur, &sums, &centres, plane->values + cornerOf(&blur, plane, x, y), plane->pitch,
                          sideOf(&blur), 1);
            storeBlock(&blur, plane, &sums, x, y);
        }
    }
}

SATIN_LOCAL void sumBytesAtSlope(CpuBlur blur, int slope, const Plane* plane)
{
    blur.slope = slope;
    // With a constant radius the short loops disappear.
    const bool windowFits = blur.pairsPerSum >= sideOf(&blur) * (blur.radius + 1);
    if (windowFits && blur.radius == 1)
        sumBlocks(blur, 1, 0, plane);
    else if (windowFits && blur.radius == 2)
        sumBlocks(blur, 2, 0, plane);
    else
        sumBlocks(blur, blur.radius, max(blur.pairsPerSum, 1), plane);
}

SATIN_LOCAL void sumBytesDirectly(const CpuBlur* blur, const Plane* plane)
{
    if (blur->slope == 1)
        sumBytesAtSlope(*blur, 1, plane);
    else if (blur->slope == 2)
        sumBytesAtSlope(*blur, 2, plane);
    else
        sumBytesAtSlope(*blur, 4, plane);
}

SATIN_VECTORS_END
