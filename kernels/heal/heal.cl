// Heal. A work-item has a row on a CPU, and on a GPU one point of a rim, or one pixel.

#include "kernels/common/each_pixel.clh"

#include "kernels/heal/heal.h"

// A row is a spot.
kernel void measureRims(int2 size, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize,
                        global const int* table, global int* rims)
{
    const Picture picture = PICTURE;
    FOR_OWN_PIXELS(size)
        measureRimPoint(picture, table, rims, (int)get_global_id(1) * RIM_POINTS + x);
}

kernel void heal(int2 size, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize, global const int* table,
                 global const int* rims, SpotCells cells, IMAGE_PARAMETERS(Sample, target))
{
    const Picture picture = PICTURE;
    FOR_OWN_PIXELS(size)
        healPixel(picture, table, rims, cells, cells.left + x, cells.top + (int)get_global_id(1),
                  (global uchar*)OWN_PIXEL(target, CHANNELS));
}
