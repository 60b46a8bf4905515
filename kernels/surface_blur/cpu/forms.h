#pragma once

// What sums a plane in each form.

#include "kernels/surface_blur/cpu/byte_bands.h"
#include "kernels/surface_blur/cpu/levels.h"

SATIN_VECTORS_BEGIN

// Whether more than `mostLevels` are summed near a pixel, on average over a sample of the plane.
SATIN_LOCAL bool hasManyLevels(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    const Walk walk = walkOf(blur, plane, arrays);
    int excess = 0;
    for (int y = 0; y < plane->height; y += 16) {
        for (int strip = 0; strip < walk.pixelStrips; strip += 2 * walk.windowStrips) {
            uint slots = 0;
            for (int each = strip; each <= min(strip + walk.windowStrips, walk.pixelStrips - 1); ++each)
                slots |= slotsPresent(blur, plane, &walk, each, y);
            for (excess -= blur->mostLevels; slots != 0; slots &= slots - 1)
                excess += INT_LANES;
        }
    }
    return excess > 0;
}

SATIN_LOCAL void sumBytesByLevel(const CpuBlur* blur, const Plane* plane, SATIN_GLOBAL uchar* arrays)
{
    if (hasManyLevels(blur, plane, arrays))
        sumBytesInBands(blur, plane, arrays);
    else
        sumByLevel(blur, plane, arrays);
}

// A macro, so that a compiler drops the other forms before it has inlined them all.
#define SATIN_SUM_PLANE(form, blur, plane, arrays)                                                           \
    ((form) == BYTES_DIRECT     ? sumBytesDirectly(blur, plane)                                              \
     : (form) == BYTES_BY_LEVEL ? sumBytesByLevel(blur, plane, arrays)                                       \
     : (form) < LEVELS_16       ? sumDirectly(blur, plane)                                                   \
                                : sumByLevel(blur, plane, arrays))

SATIN_VECTORS_END
