#pragma once

// The steps that split a picture by size of detail, and that interpolate between depths. Each function takes
// one place. scripts/training/reference.py defines the numbers, none of which leaves 32 bits.

#include "kernels/network/tensor.h"

SATIN_SHARED_BEGIN

// The full scale of working samples.
SATIN_CONSTANT(WORKING_ONE, 65536);

// Red, green and blue, or luma and two chromas.
SATIN_STRUCT(Triple)
{
    int first;
    int second;
    int third;
};

// With halves rounded up.
SATIN_FUNCTION int roundedShift(int value, int bits)
{
    return (value + (1 << bits >> 1)) >> bits;
}

// The same, for a divisor above 0.
SATIN_FUNCTION int roundedQuotient(int value, int divisor)
{
    const int raised = value + (divisor >> 1);
    return (raised < 0 ? raised - divisor + 1 : raised) / divisor;
}

SATIN_FUNCTION Triple tripleAt(SATIN_GLOBAL const int* scratch, Tensor tensor, int x, int y)
{
    const Triple triple = {scratch[wordIndex(tensor, 0, x, y)], scratch[wordIndex(tensor, 1, x, y)],
                           scratch[wordIndex(tensor, 2, x, y)]};
    return triple;
}

SATIN_FUNCTION void putTriple(SATIN_GLOBAL int* scratch, Tensor tensor, int x, int y, Triple triple)
{
    scratch[wordIndex(tensor, 0, x, y)] = triple.first;
    scratch[wordIndex(tensor, 1, x, y)] = triple.second;
    scratch[wordIndex(tensor, 2, x, y)] = triple.third;
}

SATIN_FUNCTION Triple addedTriples(Triple one, Triple other, int times)
{
    const Triple sum = {one.first + times * other.first, one.second + times * other.second,
                        one.third + times * other.third};
    return sum;
}

SATIN_FUNCTION Triple shiftedTriple(Triple triple, int bits)
{
    const Triple shifted = {roundedShift(triple.first, bits), roundedShift(triple.second, bits),
                            roundedShift(triple.third, bits)};
    return shifted;
}

SATIN_FUNCTION Triple toLumaChroma(Triple rgb)
{
    const Triple fourfold = {rgb.first + 2 * rgb.second + rgb.third, 2 * (rgb.first - rgb.third),
                             2 * rgb.second - rgb.first - rgb.third};
    return shiftedTriple(fourfold, 2);
}

SATIN_FUNCTION Triple fromLumaChroma(Triple values)
{
    const Triple rgb = {values.first - values.third + values.second, values.first + values.third,
                        values.first - values.third - values.second};
    return rgb;
}

// The mean of 2 x 2 places. The picture's colours become luma and chroma first.
SATIN_FUNCTION void halvePlace(SATIN_GLOBAL int* scratch, Tensor fine, bool holdsColours, Tensor means, int x,
                               int y)
{
    Triple sum = {0, 0, 0};
    SATIN_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
        const Triple one = tripleAt(scratch, fine, 2 * x + corner % 2, 2 * y + corner / 2);
        sum = addedTriples(sum, holdsColours ? toLumaChroma(one) : one, 1);
    }
    putTriple(scratch, means, x, y, shiftedTriple(sum, 2));
}

// By 1, 2, 1 both ways. Outside the grid lies its nearest place.
SATIN_FUNCTION void blurPlace(SATIN_GLOBAL int* scratch, Tensor sharp, Area grid, Tensor blurred, int plane,
                              int x, int y)
{
    const int left = max(x - 1, grid.left) - x;
    const int right = min(x + 1, grid.right - 1) - x;
    int sum = 0;
    SATIN_UNROLL
    for (int down = -1; down <= 1; ++down) {
        const int at = wordIndex(sharp, plane, x, min(max(y + down, grid.top), grid.bottom - 1));
        sum += (down == 0 ? 2 : 1) * (scratch[at + left] + 2 * scratch[at] + scratch[at + right]);
    }
    scratch[wordIndex(blurred, plane, x, y)] = roundedShift(sum, 4);
}

// The two coarse places between whose centres a fine one lies, and the second's share of 2 << doublings.
SATIN_STRUCT(Between)
{
    int before;
    int after;
    int share;
};

// `first` and `end` bound the fine places.
SATIN_FUNCTION Between between(int fine, int doublings, int first, int end)
{
    const int reach = 1 << doublings >> 1;
    const Between found = {max(fine - reach, first) >> doublings, min(fine + reach, end - 1) >> doublings,
                           (2 * fine + 1 - (1 << doublings)) & ((2 << doublings) - 1)};
    return found;
}

// Bilinear interpolation takes two steps, and rounds once. This one goes across, and leaves the rows coarse.
SATIN_FUNCTION void widenPlace(SATIN_GLOBAL int* scratch, Tensor coarse, int doublings, Area grid,
                               Tensor widened, int plane, int x, int y)
{
    const Between columns = between(x, doublings, grid.left, grid.right);
    scratch[wordIndex(widened, plane, x, y)] =
        scratch[wordIndex(coarse, plane, columns.before, y)] * ((2 << doublings) - columns.share) +
        scratch[wordIndex(coarse, plane, columns.after, y)] * columns.share;
}

SATIN_FUNCTION int interpolated(SATIN_GLOBAL const int* scratch, Tensor widened, int doublings, Area grid,
                                int plane, int x, int y)
{
    const Between rows = between(y, doublings, grid.top, grid.bottom);
    return roundedShift(scratch[wordIndex(widened, plane, x, rows.before)] * ((2 << doublings) - rows.share) +
                            scratch[wordIndex(widened, plane, x, rows.after)] * rows.share,
                        2 * doublings + 2);
}

// The fine and the middle band together: a pixel's luma and chroma, less their low band.
SATIN_FUNCTION Triple detailAt(SATIN_GLOBAL const int* scratch, Tensor colours, Tensor low, Area pixels,
                               int x, int y)
{
    const Triple ground = {interpolated(scratch, low, 2, pixels, 0, x, y),
                           interpolated(scratch, low, 2, pixels, 1, x, y),
                           interpolated(scratch, low, 2, pixels, 2, x, y)};
    return addedTriples(toLumaChroma(tripleAt(scratch, colours, x, y)), ground, -1);
}

SATIN_FUNCTION int binomialAt(int offset)
{
    return offset == 0 ? 6 : offset * offset == 1 ? 4 : 1;
}

SATIN_FUNCTION void putFineBand(SATIN_GLOBAL int* scratch, Tensor colours, Triple smooth, Tensor fine, int x,
                                int y)
{
    putTriple(scratch, fine, x, y,
              addedTriples(toLumaChroma(tripleAt(scratch, colours, x, y)), toLumaChroma(smooth), -1));
}

// What a binomial filter of 5 x 5 takes away, for a pixel that is two or more from every edge.
SATIN_FUNCTION void finePlace(SATIN_GLOBAL int* scratch, Tensor colours, Tensor fine, int x, int y)
{
    Triple sum = {0, 0, 0};
    SATIN_UNROLL
    for (int down = -2; down <= 2; ++down) {
        Triple row = {0, 0, 0};
        SATIN_UNROLL
        for (int across = -2; across <= 2; ++across)
            row = addedTriples(row, tripleAt(scratch, colours, x + across, y + down), binomialAt(across));
        sum = addedTriples(sum, row, binomialAt(down));
    }
    putFineBand(scratch, colours, shiftedTriple(sum, 8), fine, x, y);
}

// The same anywhere. Only the pixels inside count.
SATIN_FUNCTION void fineEdgePlace(SATIN_GLOBAL int* scratch, Tensor colours, Area pixels, Tensor fine, int x,
                                  int y)
{
    Triple sum = {0, 0, 0};
    int count = 0;
    for (int row = max(y - 2, pixels.top); row < min(y + 3, pixels.bottom); ++row) {
        for (int column = max(x - 2, pixels.left); column < min(x + 3, pixels.right); ++column) {
            const int weight = binomialAt(column - x) * binomialAt(row - y);
            sum = addedTriples(sum, tripleAt(scratch, colours, column, row), weight);
            count += weight;
        }
    }
    const Triple smooth = {roundedQuotient(sum.first, count), roundedQuotient(sum.second, count),
                           roundedQuotient(sum.third, count)};
    putFineBand(scratch, colours, smooth, fine, x, y);
}

SATIN_SHARED_END
