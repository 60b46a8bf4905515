#pragma once

// Where a network's numbers lie. Everything is planes of 32-bit words in one scratch buffer. A word is one
// integer, or four channels of bytes. So a vector of neighbouring places is one load, on a CPU and on a GPU.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

SATIN_STRUCT(Tensor)
{
    // The index of plane 0 at the place (0, 0), which need not be among those that it holds.
    int origin;
    int planePitch;
    int pitch;
};

// In places. `right` and `bottom` lie just outside.
SATIN_STRUCT(Area)
{
    int left;
    int top;
    int right;
    int bottom;
};

SATIN_LOCAL int wordIndex(Tensor tensor, int plane, int x, int y)
{
    return tensor.origin + plane * tensor.planePitch + y * tensor.pitch + x;
}

// The kinds of convolution: 1 x 1; 3 x 3; 2 x 2 with a stride of 2; and 1 x 1 to 2 x 2 places.
enum { KIND_POINT, KIND_SQUARE, KIND_DOWN, KIND_UP };

// A convolution may compute its area rounded up to multiples of these, which every shape's block divides.
SATIN_CONSTANT(PADDED_COLUMNS, 16);
SATIN_CONSTANT(PADDED_ROWS, 6);

// Four rows of weights make a quad, which gives one word. In the table, a quad has these for each of its
// rows, and then a word of weights for each plane of the source, each tap and each row.
SATIN_CONSTANT(QUAD_MULTIPLIERS, 0);
SATIN_CONSTANT(QUAD_BIASES, 4);
SATIN_CONSTANT(QUAD_SHIFTS, 8);
// The row's sum where every byte is 128.
SATIN_CONSTANT(QUAD_MIDDLE_SUMS, 12);
SATIN_CONSTANT(QUAD_WEIGHTS, 16);

// What one product of NVIDIA's matrix units spans.
SATIN_CONSTANT(MATRIX_COLUMNS, 8);
SATIN_CONSTANT(MATRIX_PLANES, 4);
SATIN_CONSTANT(MATRIX_QUADS, 8);

SATIN_STRUCT(Convolution)
{
    int kind;
    // The places that get sums. For KIND_UP those are the source's.
    Area area;
    Tensor source;
    // Added to the result, if `hasSkip`.
    Tensor skip;
    Tensor target;
    int hasSkip;
    // Whether each row gives a plane of 16-bit numbers, and not a byte.
    int isWide;
    int sourcePlanes;
    // A multiple of four.
    int quadCount;
    // In the table of weights.
    int firstWord;
};
SATIN_KERNEL_ARGUMENT(Convolution);

SATIN_SHARED_END
