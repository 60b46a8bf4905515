// A network's convolutions on a GPU. A work-item takes one block: a column of a few places, and a few quads.
// Its neighbours take the next columns, so their loads of the source coalesce, and all share each load of
// weights. The quads of a place are in neighbouring work-groups, which find its source in the cache.

#include "kernels/common/pixels.clh"
#include "kernels/network/convolution.h"

// The places of a band of rows are counted on from one band to the next, so that no work-group is half empty.
#define CONVOLUTION_KERNEL(name, kind)                                                                       \
    kernel void name(global int* scratch, global const int* restrict weights, Convolution layer)             \
    {                                                                                                        \
        const int width = layer.area.right - layer.area.left;                                                \
        const int place = get_group_id(1) * get_local_size(0) + get_local_id(0);                             \
        const int y = layer.area.top + place / width * BLOCK_ROWS;                                           \
        if (y < layer.area.bottom)                                                                           \
            convolveBlock(kind, &layer, scratch, weights, get_group_id(0) * BLOCK_QUADS,                     \
                          layer.area.left + place % width, y);                                               \
    }

CONVOLUTION_KERNEL(convolvePoint, KIND_POINT)
CONVOLUTION_KERNEL(convolveSquare, KIND_SQUARE)
CONVOLUTION_KERNEL(convolveDown, KIND_DOWN)
CONVOLUTION_KERNEL(convolveUp, KIND_UP)
