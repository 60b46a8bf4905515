// The steps around a network's convolutions. A work-item has a row on a CPU, and one place on a GPU.

#include "kernels/common/each_pixel.clh"
#include "kernels/network/steps.h"

kernel void networkStep(int2 size, global int* scratch, global const int* settings, Step step)
{
    const int y = step.area.top + get_global_id(1);
#if ROW_ITEMS
    runStep(scratch, settings, step, step.area.left, step.area.left + size.x, y);
#else
    FOR_OWN_PIXELS(size)
        runStep(scratch, settings, step, step.area.left + x, step.area.left + x + 1, y);
#endif
}
