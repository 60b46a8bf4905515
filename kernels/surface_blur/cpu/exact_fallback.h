#pragma once

// The exact fallback of the level method at 16 bits: direct sums for the few samples whose interpolated
// result could not be shown to be close enough. A vector holds neighbouring taps of one row.

#include "kernels/surface_blur/cpu/direct.h"

SATIN_VECTORS_BEGIN

SATIN_LOCAL Int64 totalOf(WideLanes lanes)
{
    const Longs both = lanes.even + lanes.odd;
    Int64 total = 0;
    for (int lane = 0; lane < LONG_LANES; ++lane)
        total += ((const Int64*)&both)[lane];
    return total;
}

SATIN_LOCAL int sumWindowInForm(CpuBlur blur, int form, bool weighsAlpha, const Plane* plane, int x, int y)
{
    blur.form = form;
    blur.weighsAlpha = weighsAlpha;
    const int side = sideOf(&blur);
    // The last vector of a row runs past the window.
    const int whole = side / SHORT_LANES * SHORT_LANES;
    const Ints firsts = laneNumbers() * 2 + whole;
    const Shorts lastLimits = limitsOf(&blur, pairsOf(firsts < side, firsts + 1 < side));
    const Shorts limits = limitsOf(&blur, everyShort(-1));
    const int centre = ((SATIN_GLOBAL const ushort*)plane->values)[centreOf(&blur, plane, x, y)];
    const Shorts centres = comparable(&blur, everyShort(centre));
    const int rowsAtOnce = tapsPerLane(&blur) / (2 * whole / SHORT_LANES + 2);

    WideSums window = noWideSums();
    LaneSums sums = noLaneSums();
    Int64 at = cornerOf(&blur, plane, x, y);
    for (int rowsLeft = side; rowsLeft > 0; rowsLeft -= rowsAtOnce) {
        for (int row = min(rowsLeft, rowsAtOnce); row > 0; --row, at += plane->pitch) {
            for (Int64 column = 0; column < whole; column += SHORT_LANES) {
                const Taps taps = tapsAt(&blur, plane, at + column);
                addTaps(&blur, &sums, &taps, centres, limits);
            }
            const Taps last = tapsAt(&blur, plane, at + whole);
            addTaps(&blur, &sums, &last, centres, lastLimits);
            endRow(&blur, &sums);
        }
        flushLanes(&blur, &sums, &window);
    }
    // About zero the moment is positive, and below 2^60.
    const Int64 weight = totalOf(window.weights);
    const Int64 moment = totalOf(window.moments) + weight * (sumsAboutCentre(&blur) ? centre : BIAS);
    const Int64 lower = moment / weight;
    return (int)lower + (2 * (moment - lower * weight) + (lower & 1) > weight ? 1 : 0);
}

SATIN_LOCAL int sumWindowAtAlpha(const CpuBlur* blur, bool weighsAlpha, const Plane* plane, int x, int y)
{
    switch (blur->fallbackForm) {
    case DIRECT_SLOPE_1:
        return sumWindowInForm(*blur, DIRECT_SLOPE_1, weighsAlpha, plane, x, y);
    case DIRECT_SLOPE_2:
        return sumWindowInForm(*blur, DIRECT_SLOPE_2, weighsAlpha, plane, x, y);
    case DIRECT_SLOPE_4:
        return sumWindowInForm(*blur, DIRECT_SLOPE_4, weighsAlpha, plane, x, y);
    case DIRECT_CLIPPED:
        return sumWindowInForm(*blur, DIRECT_CLIPPED, weighsAlpha, plane, x, y);
    default:
        return sumWindowInForm(*blur, DIRECT_UNCLIPPED, weighsAlpha, plane, x, y);
    }
}

// It is large and seldom called, so it is kept out of line.
static __attribute__((noinline, unused)) int sumWindowOutOfLine(const CpuBlur* blur, bool weighsAlpha,
                                                                const Plane* plane, int x, int y)
{
    return weighsAlpha ? sumWindowAtAlpha(blur, true, plane, x, y)
                       : sumWindowAtAlpha(blur, false, plane, x, y);
}

// The result for a pixel that is not transparent. Only these copies reach the call, so the caller's constants
// stay constants.
SATIN_LOCAL int sumWindow(const CpuBlur* blur, const Plane* plane, int x, int y)
{
    const CpuBlur blurCopy = *blur;
    const Plane planeCopy = *plane;
    return sumWindowOutOfLine(&blurCopy, blur->weighsAlpha, &planeCopy, x, y);
}

SATIN_VECTORS_END
