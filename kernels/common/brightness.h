#pragma once

// Brightness, as modes and tonal ranges use it: Rec. 709 luminance of the stored values, rounded half up.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

SATIN_FUNCTION int brightnessOfColour(uint red, uint green, uint blue)
{
    return (int)((2126 * red + 7152 * green + 722 * blue + 5000) / 10000);
}

// For a pointer to a pixel of one colour channel or three, in any address space.
#define SATIN_BRIGHTNESS(pixel, colours)                                                                     \
    ((colours) == 1 ? (int)(pixel)[0] : brightnessOfColour((pixel)[0], (pixel)[1], (pixel)[2]))

SATIN_SHARED_END
