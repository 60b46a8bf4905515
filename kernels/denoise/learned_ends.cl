// The first and the last step of the learned Denoise. A work-item has a row on a CPU, and one pixel on a GPU.
// The host defines SOURCE_KIND, so that each kind has a program, and a known-answer test, of its own.

#include "kernels/denoise/picture.clh"

#include "kernels/denoise/learned_pixels.h"

#if ROW_ITEMS
#define FIRST_COLUMN 0
#define END_COLUMN size.x
#else
#define FIRST_COLUMN (int)get_global_id(0)
#define END_COLUMN min(FIRST_COLUMN + 1, size.x)
#endif

// In both, `corner` is the first place to take.
kernel void load(int2 size, int2 corner, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize,
                 global int* scratch, NetworkEnds ends)
{
    const Picture picture = PICTURE;
    ends.source = SOURCE_KIND;
    loadRow(picture, scratch, ends, corner.x + FIRST_COLUMN, corner.x + END_COLUMN,
            corner.y + get_global_id(1));
}

kernel void store(int2 size, int2 corner, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize,
                  global const int* scratch, NetworkEnds ends, IMAGE_PARAMETERS(Sample, target))
{
    const Picture picture = PICTURE;
    ends.source = SOURCE_KIND;
    const int x = FIRST_COLUMN;
    storeRow(picture, scratch, ends, corner.x + x, corner.x + END_COLUMN, corner.y + get_global_id(1),
             (global uchar*)OWN_PIXEL(target, CHANNELS));
}
