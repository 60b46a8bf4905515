#pragma once

// The arithmetic of a layer's blend, `input + k (filtered - input)`, for the host and the kernel alike.
// k is an exact fraction, amount times mask times tonal share, so that the result is rounded only once.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

SATIN_STRUCT(BlendArguments)
{
    int amount; // In per cent.
    int white; // The mask's value for the full effect. Without a mask it is 1, and so is every pixel's value.
    int low;   // The tonal range, in sample units.
    int high;
    int fade; // The units beyond either end over which the effect falls to nothing. A hard edge has 1.
};
SATIN_KERNEL_ARGUMENT(BlendArguments);

// k's denominator. It is below 2^39: 100 times two numbers of 16 bits.
SATIN_FUNCTION Int64 blendDenominator(BlendArguments blend)
{
    return (Int64)(100 * blend.white) * blend.fade;
}

// k's numerator, for a pixel with this mask value whose input has this brightness.
SATIN_FUNCTION Int64 blendNumerator(BlendArguments blend, int mask, int brightness)
{
    const int outside = max(0, max(blend.low - brightness, brightness - blend.high));
    return (Int64)(blend.amount * mask) * max(0, blend.fade - outside);
}

// One sample's result, to nearest with ties to even. `roughShare` is k in floating point, and may be a few
// bits off: it only gives a change that is within one of the true one, and the exact remainder settles that.
// So no device's rounding shows, and no integer is divided. The products stay below 2^56.
SATIN_FUNCTION int blendSample(int input, int filtered, Int64 numerator, Int64 denominator, float roughShare)
{
    // Adding 2^16 makes the number positive, so that the conversion rounds it down.
    const int roughChange = (int)((float)(filtered - input) * roughShare + 65536.5f) - 65536;
    const Int64 twiceRemainder = 2 * ((filtered - input) * numerator - roughChange * denominator);
    const int rough = input + roughChange;
    const int odd = rough & 1;
    return rough + (twiceRemainder + odd > denominator ? 1 : 0) -
           (twiceRemainder - odd < -denominator ? 1 : 0);
}

SATIN_SHARED_END
