// Denoise's two passes on a CPU. Each work-item takes one band of one channel, as band.h describes.

#include "kernels/common/pixels.clh"
#include "kernels/denoise/band.h"

CPU_KERNEL thresholdPass(global float* scratch, global const float* table, Pass pass)
{
    filterBand(scratch, table, &pass, false, get_group_id(2), get_group_id(1));
}

CPU_KERNEL wienerPass(global float* scratch, global const float* table, Pass pass)
{
    filterBand(scratch, table, &pass, true, get_group_id(2), get_group_id(1));
}
