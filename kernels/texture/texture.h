#pragma once

// The arithmetic of Texture, for the host and for kernels. docs/definitions.md has the formula.
//
// The change that smoothing made is blurred down the columns, and then along the rows. Both passes keep only
// every `1 << rowShift`th row, counted from the image's top, and the rows between are interpolated. The
// spacing grows with the blur, so a pixel costs about the same at every size.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// The weights of one pass add up to 1 << TEXTURE_WEIGHT_BITS.
SATIN_CONSTANT(TEXTURE_WEIGHT_BITS, 12);
// A change is scaled to this many bits and a sign at either depth, so a pass's sum stays below 1 << 30.
SATIN_CONSTANT(TEXTURE_CHANGE_BITS, 18);

SATIN_STRUCT(TextureArguments)
{
    // In per cent.
    int share;
    int rowShift;
    // The taps on each side of the centre, in either pass.
    int reach;
};
SATIN_KERNEL_ARGUMENT(TextureArguments);

SATIN_FUNCTION int scaledChange(int input, int smoothed, int depth)
{
    return (smoothed - input) * (1 << (TEXTURE_CHANGE_BITS - depth));
}

// Rounded half up.
SATIN_FUNCTION int opaqueMean(int sum)
{
    return (sum + (1 << (TEXTURE_WEIGHT_BITS - 1))) >> TEXTURE_WEIGHT_BITS;
}

// The same where each weight was multiplied by an alpha. It equals `opaqueMean` if all alphas are alike.
SATIN_FUNCTION int weightedMean(Int64 sum, int weight)
{
    // With the bias the numerator is positive, and so the division rounds down.
    const Int64 bias = (Int64)1 << TEXTURE_CHANGE_BITS;
    return weight == 0 ? 0 : (int)((2 * (sum + bias * weight) + weight) / (2 * (Int64)weight) - bias);
}

// The alpha that a mean of the first pass has in the second. It is rounded up, so none vanishes.
SATIN_FUNCTION int meanAlpha(int weight)
{
    return (weight + (1 << TEXTURE_WEIGHT_BITS) - 1) >> TEXTURE_WEIGHT_BITS;
}

// The smoothed sample with its share of the fine detail put back. `above` and `below` are the blurred change
// in the two nearest kept rows, and the sample lies `offset` rows under the first.
SATIN_FUNCTION int texturedSample(TextureArguments texture, int input, int smoothed, int above, int below,
                                  int offset, int depth)
{
    // The detail has 19 bits, a row shift adds at most 4 and the share 7, which leaves one for the bias.
    const int shift = TEXTURE_CHANGE_BITS - depth + texture.rowShift;
    const int detail =
        (above - scaledChange(input, smoothed, depth)) * (1 << texture.rowShift) + (below - above) * offset;
    const int hundredths = (texture.share * detail + (50 << shift)) >> shift;
    const int bias = 2 << depth;
    return clamp(smoothed + (int)((uint)(hundredths + 100 * bias) / 100U) - bias, 0, (1 << depth) - 1);
}

SATIN_SHARED_END
