// A network's convolutions on a CPU. Each work-item takes a band of rows, in vectors of its own.

#include "kernels/common/pixels.clh"
#include "kernels/network/convolution.h"

CPU_KERNEL convolve(global int* scratch, global const int* weights, Convolution layer)
{
    convolveBand(&layer, scratch, weights, get_global_id(1));
}
