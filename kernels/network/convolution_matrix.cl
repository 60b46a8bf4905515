// A network's convolutions on the matrix units of NVIDIA's GPUs, from compute capability 8.0.
//
// A work-item ends with a block of sums as on any GPU, but the 32 of a warp make theirs together. They are
// 8 columns of 4. In a product, the four of a column each bring one plane of its places, and each column
// brings the weights of one quad. The four then get two of those eight quads each.
//
// The host defines GPU_ROWS, which is even, GPU_QUADS as 2, and the MOST_PLANES of any source.

#include "kernels/common/pixels.clh"
#include "kernels/network/convolution.h"

// For two rows of places, and one row of each quad.
SATIN_LOCAL void addProduct(int* sums, int upperBytes, int lowerBytes, int weights)
{
    __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.s32.u8.s8.s32 "
                     "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+r"(sums[0]), "+r"(sums[4]), "+r"(sums[QUAD_SUMS]), "+r"(sums[QUAD_SUMS + 4])
                     : "r"(upperBytes), "r"(lowerBytes), "r"(weights));
}

// `source` and `weights` are at the first plane that this work-item brings.
SATIN_LOCAL void sumInWarp(int* sums, int kind, const Convolution* layer, global const int* source,
                           local const int4* weights)
{
    const int side = sideOfKind(kind);
    const int stride = strideOfKind(kind);
    FOR_EACH(sum, BLOCK_SUMS)
    sums[sum] = 0;
    for (int plane = 0; plane < layer->sourcePlanes; plane += MATRIX_PLANES) {
        FOR_EACH(across, side)
        {
            int bytes[2 * BLOCK_ROWS];
            FOR_EACH(row, stride * (BLOCK_ROWS - 1) + side)
            bytes[row] = source[plane * layer->source.planePitch + row * layer->source.pitch + across];
            FOR_EACH(down, side)
            {
                const int4 four = weights[(plane * side + down) * side + across];
                const int parts[4] = {four.x, four.y, four.z, four.w};
                FOR_EACH(pair, BLOCK_ROWS / 2)
                FOR_EACH(part, 4)
                addProduct(sums + 2 * pair * QUAD_SUMS + part, bytes[2 * pair * stride + down],
                           bytes[(2 * pair + 1) * stride + down], parts[part]);
            }
        }
    }
}

// A work-group takes eight quads, whose part of the table it keeps in `quads`.
SATIN_LOCAL void convolveInWarps(int kind, const Convolution* layer, global int* scratch,
                                 global const int* table, local int4* quads)
{
    const int quadPitch = quadPitchOf(kind, layer->sourcePlanes);
    const int firstQuad = get_group_id(0) * MATRIX_QUADS;
    const int quadCount = min(layer->quadCount - firstQuad, (int)MATRIX_QUADS);
    table += layer->firstWord + firstQuad * quadPitch;
    for (int index = get_local_id(0); index < quadCount * quadPitch / 4; index += get_local_size(0))
        quads[index] = ((global const int4*)table)[index];
    barrier(CLK_LOCAL_MEM_FENCE);

    const int width = (layer->area.right - layer->area.left + MATRIX_COLUMNS - 1) & -MATRIX_COLUMNS;
    const int place = (get_group_id(1) * get_local_size(0) + get_local_id(0)) / MATRIX_PLANES;
    const int member = get_local_id(0) % MATRIX_PLANES;
    const int x = layer->area.left + place % width;
    const int y = layer->area.top + place / width * BLOCK_ROWS;
    if (y >= layer->area.bottom)
        return;

    int sums[BLOCK_SUMS];
    const int brought = min(place % MATRIX_COLUMNS, quadCount - 1);
    sumInWarp(sums, kind, layer, scratch + firstTapOf(kind, layer, member, x, y),
              quads + (brought * quadPitch + quadPitchOf(kind, member)) / 4);
    if (member * BLOCK_QUADS < quadCount)
        finishBlock(sums, kind, layer, scratch, table + member * BLOCK_QUADS * quadPitch,
                    firstQuad + member * BLOCK_QUADS, x, y);
}

#define CONVOLUTION_KERNEL(name, kind, taps)                                                                 \
    kernel void name(global int* scratch, global const int* restrict weights, Convolution layer)             \
    {                                                                                                        \
        local int4 quads[MATRIX_QUADS * (QUAD_WEIGHTS / 4 + MOST_PLANES * (taps))];                          \
        convolveInWarps(kind, &layer, scratch, weights, quads);                                              \
    }

CONVOLUTION_KERNEL(convolvePoint, KIND_POINT, 1)
CONVOLUTION_KERNEL(convolveSquare, KIND_SQUARE, 9)
CONVOLUTION_KERNEL(convolveDown, KIND_DOWN, 4)
CONVOLUTION_KERNEL(convolveUp, KIND_UP, 1)
