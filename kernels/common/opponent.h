#pragma once

// The opponent colour space: luminance, red against blue, and green against both. It is a rotation of RGB, so
// noise keeps its energy, and nearly all of a photograph's detail ends up in the first channel.

#include "kernels/common/lanes.h"

SATIN_SHARED_BEGIN

#define ROOT_OF_A_HALF 0.707106781f
#define ROOT_OF_A_THIRD 0.577350269f
#define ROOT_OF_A_SIXTH 0.408248290f

// Both work in place, on three values.
SATIN_FUNCTION void toOpponent(float* colour)
{
    const float red = colour[0];
    const float green = colour[1];
    const float blue = colour[2];
    colour[0] = (red + blue + green) * ROOT_OF_A_THIRD;
    colour[1] = (red - blue) * ROOT_OF_A_HALF;
    colour[2] = (red + blue - (green + green)) * ROOT_OF_A_SIXTH;
}

SATIN_FUNCTION void fromOpponent(float* colour)
{
    const float grey = colour[0] * ROOT_OF_A_THIRD;
    const float red = colour[1] * ROOT_OF_A_HALF;
    const float magenta = colour[2] * ROOT_OF_A_SIXTH;
    colour[0] = grey + magenta + red;
    colour[1] = grey - (magenta + magenta);
    colour[2] = grey + magenta - red;
}

SATIN_SHARED_END
