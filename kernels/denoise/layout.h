#pragma once

// Where Denoise keeps its intermediate pictures and its tables. core/denoise/denoise_plan.cpp fills these in.

#include "kernels/common/dct.h"

SATIN_SHARED_BEGIN

// A block starts in every column, and in every second row.
SATIN_CONSTANT(ROW_STEP, 2);
// How far the blocks that cover a pixel reach beyond it.
SATIN_CONSTANT(COLUMN_HALO, BLOCK - 1);
SATIN_CONSTANT(ROW_HALO, BLOCK - ROW_STEP);
// The rows that one work-item of a CPU, or one work-group of a GPU, takes.
SATIN_CONSTANT(BAND_ROWS, 100);
// A GPU's work-group has BLOCK work-items for each of so many columns of blocks.
SATIN_CONSTANT(GROUP_COLUMNS, 32);
SATIN_CONSTANT(GROUP_LOCAL_BYTES, 20480);
// A row of a plane has so many floats to spare, since its last vector or work-group reads past its end.
SATIN_CONSTANT(ROW_SLACK, 48);

// One float for each pixel and channel, in 8-bit levels, somewhere in the scratch buffer. All count floats.
SATIN_STRUCT(Planes)
{
    int offset;
    int pitch;
    int channelPitch;
};
SATIN_KERNEL_ARGUMENT(Planes);

SATIN_FUNCTION int indexIn(Planes planes, int channel, int x, int y)
{
    return planes.offset + channel * planes.channelPitch + y * planes.pitch + x;
}

// Pixels of a plane. `right` and `bottom` lie just outside.
SATIN_STRUCT(Region)
{
    int left;
    int top;
    int right;
    int bottom;
};
SATIN_KERNEL_ARGUMENT(Region);

// The table starts with the noise's gain by brightness: the gain in the dark, and then the start, width and
// slope of each ramp. The noise's variances follow, by scale, channel, horizontal and vertical frequency.
// Each is a pair: the part that the gain multiplies, and the part that is the same at every brightness.
SATIN_CONSTANT(GAIN_RAMPS, 11);
SATIN_CONSTANT(FIRST_VARIANCE, 1 + 3 * GAIN_RAMPS);
SATIN_CONSTANT(COLUMN_VARIANCES, 2 * BLOCK);
SATIN_CONSTANT(CHANNEL_VARIANCES, 2 * BLOCK_AREA);

// As in `NoiseProfile`, with the centre among one scale's pixels.
SATIN_STRUCT(Falloff)
{
    int centreX;
    int centreY;
    float least;
    float slope;
    float most;
};

// One pass of sliding blocks over one scale.
SATIN_STRUCT(Pass)
{
    Planes noisy;
    // The first pass's result, which guides the second.
    Planes pilot;
    Planes target;
    // What to write. Its top and bottom are multiples of ROW_STEP.
    Region region;
    // Where this scale's variances start in the table.
    int variances;
    // The share of the luminance noise that the second pass leaves in the most detailed blocks.
    float detail;
    // Channels from this one on make do with half as many rows of blocks.
    int firstSparseChannel;
    Falloff falloff;
};
SATIN_KERNEL_ARGUMENT(Pass);

SATIN_FUNCTION bool hasBlocksAt(const Pass* pass, int channel, int top)
{
    return channel < pass->firstSparseChannel || top % (2 * ROW_STEP) == 0;
}

// From a picture to planes and back.
SATIN_STRUCT(Conversion)
{
    Planes planes;
    // The source pixel that the planes start at. It may lie outside the source.
    int left;
    int top;
    // A hot pixel passes its neighbours by at least the root of this, in levels. Zero leaves them alone.
    float hotVariance;
    // The same for a point of light, whose pixels stay as they are. The limit rises with the ground's level.
    float pointVariance;
    float pointSlope;
};
SATIN_KERNEL_ARGUMENT(Conversion);

SATIN_SHARED_END
