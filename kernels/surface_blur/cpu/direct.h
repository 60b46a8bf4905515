#pragma once

// Direct sums for any setting, with the arithmetic of direct_taps.h, on planes of 16 bits. As in byte_rows.h,
// each pair of taps serves an even pixel and an odd one.

#include "kernels/surface_blur/cpu/direct_taps.h"
#include "kernels/surface_blur/cpu/tile.h"

SATIN_VECTORS_BEGIN

SATIN_LOCAL Shorts loadShorts(SATIN_GLOBAL const uchar* samples, Int64 at)
{
    return asShorts(loadVector(samples + 2 * at));
}

SATIN_LOCAL Taps tapsAt(const CpuBlur* blur, const Plane* plane, Int64 at)
{
    return tapsOf(blur, loadShorts(plane->values, at),
                  blur->weighsAlpha ? loadShorts(plane->alphas, at) : everyShort(0));
}

// The even pixels of a block, or the odd ones.
SATIN_STRUCT(HalfBlock)
{
    Ints centres;
    Shorts pairedCentres; // each twice, and comparable
    LaneSums lanes;
    WideSums window;
};

SATIN_LOCAL HalfBlock halfBlockOf(const CpuBlur* blur, Shorts pixels, bool odd)
{
    const Ints centres = unsignedHalves(pixels, odd);
    const HalfBlock block = {centres, comparable(blur, pairsOf(centres, centres)), noLaneSums(),
                             noWideSums()};
    return block;
}

SATIN_LOCAL void addPairs(const CpuBlur* blur, const Plane* plane, Int64 at, HalfBlock* even,
                          Shorts evenLimits, HalfBlock* odd, Shorts oddLimits)
{
    const Taps taps = tapsAt(blur, plane, at);
    addTaps(blur, &even->lanes, &taps, even->pairedCentres, evenLimits);
    addTaps(blur, &odd->lanes, &taps, odd->pairedCentres, oddLimits);
}

SATIN_LOCAL Ints meansOf(const CpuBlur* blur, const HalfBlock* block, bool flushes)
{
    return flushes ? roundedWideMeans(sumsAboutCentre(blur) ? block->centres : everyInt(BIAS), &block->window)
                   : meansOfLanes(blur, &block->lanes, block->centres);
}

SATIN_LOCAL void sumWindows(CpuBlur blur, int radius, bool flushes, const Plane* plane)
{
    blur.radius = radius;
    const Shorts limits = limitsOf(&blur, everyPair(-1, -1));
    const Shorts firstLimits = limitsOf(&blur, everyPair(-1, 0));
    const Shorts secondLimits = limitsOf(&blur, everyPair(0, -1));
    const int side = sideOf(&blur);
    const int rowsAtOnce = flushes ? tapsPerLane(&blur) / side : side;
    for (int y = 0; y < plane->height; ++y) {
        for (int x = 0; x < plane->width; x += SHORT_LANES) {
            const Shorts pixels = loadShorts(plane->values, centreOf(&blur, plane, x, y));
            HalfBlock even = halfBlockOf(&blur, pixels, false);
            HalfBlock odd = halfBlockOf(&blur, pixels, true);
            Int64 at = cornerOf(&blur, plane, x, y);
            for (int rowsLeft = side; rowsLeft > 0; rowsLeft -= rowsAtOnce) {
                SATIN_KEEP_LOOP
                for (int row = min(rowsLeft, rowsAtOnce); row > 0; --row, at += plane->pitch) {
                    addPairs(&blur, plane, at, &even, limits, &odd, secondLimits);
                    for (Int64 pair = 1; pair < radius; ++pair)
                        addPairs(&blur, plane, at + 2 * pair, &even, limits, &odd, limits);
                    addPairs(&blur, plane, at + 2 * radius, &even, firstLimits, &odd, limits);
                    endRow(&blur, &even.lanes);
                    endRow(&blur, &odd.lanes);
                }
                if (flushes) {
                    flushLanes(&blur, &even.lanes, &even.window);
                    flushLanes(&blur, &odd.lanes, &odd.window);
                }
            }
            storeVector(asUInts(pairsOf(meansOf(&blur, &even, flushes), meansOf(&blur, &odd, flushes))),
                        plane->results + 2 * (y * plane->pitch + x));
        }
    }
}

SATIN_LOCAL void sumDirectly(const CpuBlur* blur, const Plane* plane)
{
    if (blur->form != DIRECT_NARROW && (blur->weighsAlpha || sideOf(blur) * sideOf(blur) > tapsPerLane(blur)))
        sumWindows(*blur, blur->radius, true, plane);
    // With a constant radius the short loops disappear.
    else if (blur->radius == 1)
        sumWindows(*blur, 1, false, plane);
    else if (blur->radius == 2)
        sumWindows(*blur, 2, false, plane);
    else
        sumWindows(*blur, blur->radius, false, plane);
}

SATIN_VECTORS_END
