#pragma once

// Heal's arithmetic. A spot takes its pixels from a place nearby, plus a smooth sheet that makes up for how
// the two places differ around their rims. All of it is in integers.

#include "kernels/common/picture.h"

SATIN_SHARED_BEGIN

// Each point of a rim is a square of RIM_SIDE x RIM_SIDE samples, which averages the pores away.
SATIN_CONSTANT(RIM_POINTS, 24);
SATIN_CONSTANT(RIM_SIDE, 5);
// A point's findings: the summed difference of each colour, and whether it counts.
SATIN_CONSTANT(RIM_WORDS, 4);
SATIN_CONSTANT(SPOT_CELL, 32);
SATIN_CONSTANT(NO_RIM_POINT, 1 << 30);

// A spot's words in the table. Places count from the source's corner, and the rim has an x and a y for each
// point. The effect is whole within the radius, and fades out up to the reach.
enum {
    SPOT_X,
    SPOT_Y,
    SPOT_RADIUS,
    SPOT_REACH,
    SPOT_DX,
    SPOT_DY,
    SPOT_RIM,
    SPOT_WORDS = SPOT_RIM + 2 * RIM_POINTS
};

// After the spots, the table has a word for each cell of the rectangle that is written, and one more. Each
// says where that cell's list of spots starts in the table.
SATIN_STRUCT(SpotCells)
{
    int left;
    int top;
    int across;
    int first;
};
SATIN_KERNEL_ARGUMENT(SpotCells);

SATIN_FUNCTION int rimStepOf(int reach)
{
    return max(1, reach / 16);
}

SATIN_FUNCTION bool showsAt(Picture picture, int x, int y)
{
    return min(x, y) >= 0 && x < picture.width && y < picture.height && isVisible(picture, x, y);
}

SATIN_FUNCTION void measureRimPoint(Picture picture, SATIN_GLOBAL const int* table, SATIN_GLOBAL int* rims,
                                    int index)
{
    SATIN_GLOBAL const int* spot = table + index / RIM_POINTS * SPOT_WORDS;
    const int place = SPOT_RIM + 2 * (index % RIM_POINTS);
    const int step = rimStepOf(spot[SPOT_REACH]);
    SATIN_GLOBAL int* found = rims + index * RIM_WORDS;
    found[0] = found[1] = found[2] = 0;
    found[3] = spot[place] == NO_RIM_POINT ? 0 : 1;
    for (int at = 0; found[3] != 0 && at < RIM_SIDE * RIM_SIDE; ++at) {
        const int x = spot[place] + (at % RIM_SIDE - RIM_SIDE / 2) * step;
        const int y = spot[place + 1] + (at / RIM_SIDE - RIM_SIDE / 2) * step;
        found[3] = showsAt(picture, x, y) && showsAt(picture, x + spot[SPOT_DX], y + spot[SPOT_DY]) ? 1 : 0;
        for (int colour = 0; colour < found[3] * coloursOf(picture); ++colour)
            found[colour] += sampleAt(picture, x, y, colour) -
                             sampleAt(picture, x + spot[SPOT_DX], y + spot[SPOT_DY], colour);
    }
}

SATIN_STRUCT(HealedColour)
{
    int red;
    int green;
    int blue;
};

SATIN_FUNCTION int nearestQuotient(Int64 value, Int64 divisor)
{
    return (int)((value + (value < 0 ? -divisor : divisor) / 2) / divisor);
}

// On a circle, weights of one over the squared distance give the harmonic sheet. A weight is under 2^28, and
// a difference under 2^21, so 24 products fit 64 bits.
SATIN_FUNCTION HealedColour sheetAt(SATIN_GLOBAL const int* spot, SATIN_GLOBAL const int* rim, int x, int y)
{
    const int softness = spot[SPOT_REACH] * spot[SPOT_REACH] / 32 + 1;
    Int64 red = 0;
    Int64 green = 0;
    Int64 blue = 0;
    Int64 total = 0;
    SATIN_KEEP_LOOP
    for (int point = 0; point < RIM_POINTS; ++point) {
        SATIN_GLOBAL const int* found = rim + point * RIM_WORDS;
        if (found[3] == 0)
            continue;
        const int across = spot[SPOT_RIM + 2 * point] - x;
        const int down = spot[SPOT_RIM + 2 * point + 1] - y;
        const Int64 weight = (1 << 28) / (across * across + down * down + softness);
        red += weight * found[0];
        green += weight * found[1];
        blue += weight * found[2];
        total += weight * RIM_SIDE * RIM_SIDE;
    }
    total = total > 0 ? total : 1;
    const HealedColour sheet = {nearestQuotient(red, total), nearestQuotient(green, total),
                                nearestQuotient(blue, total)};
    return sheet;
}

// In 256ths, with a smooth step.
SATIN_FUNCTION int coverOf(SATIN_GLOBAL const int* spot, int x, int y)
{
    const int across = x - spot[SPOT_X];
    const int down = y - spot[SPOT_Y];
    const int outer = spot[SPOT_REACH] * spot[SPOT_REACH];
    const int inside =
        clamp(256 * (outer - across * across - down * down) / (outer - spot[SPOT_RADIUS] * spot[SPOT_RADIUS]),
              0, 256);
    return inside * inside * (768 - 2 * inside) >> 16;
}

SATIN_FUNCTION int covered(Picture picture, int old, int fill, int cover)
{
    return (old * (256 - cover) + clamp(fill, 0, (1 << picture.depth) - 1) * cover + 128) >> 8;
}

// Grey has its one colour three times.
SATIN_FUNCTION HealedColour colourToHeal(Picture picture, int x, int y)
{
    const int step = coloursOf(picture) / 3;
    const HealedColour colour = {sampleAt(picture, x, y, 0), sampleAt(picture, x, y, step),
                                 sampleAt(picture, x, y, 2 * step)};
    return colour;
}

SATIN_FUNCTION int cellOf(SpotCells cells, int x, int y)
{
    return cells.first + (y - cells.top) / SPOT_CELL * cells.across + (x - cells.left) / SPOT_CELL;
}

// Alpha and transparent pixels stay as they are.
SATIN_FUNCTION void healPixel(Picture picture, SATIN_GLOBAL const int* table, SATIN_GLOBAL const int* rims,
                              SpotCells cells, int x, int y, SATIN_GLOBAL uchar* target)
{
    HealedColour colour = colourToHeal(picture, x, y);
    const int cell = cellOf(cells, x, y);
    for (int entry = table[cell]; entry < table[cell + 1]; ++entry) {
        SATIN_GLOBAL const int* spot = table + table[entry] * SPOT_WORDS;
        const int cover = coverOf(spot, x, y);
        const int column = clamp(x + spot[SPOT_DX], 0, picture.width - 1);
        const int row = clamp(y + spot[SPOT_DY], 0, picture.height - 1);
        if (cover == 0 || !isVisible(picture, x, y) || !isVisible(picture, column, row))
            continue;
        const HealedColour texture = colourToHeal(picture, column, row);
        const HealedColour sheet = sheetAt(spot, rims + table[entry] * RIM_POINTS * RIM_WORDS, x, y);
        colour.red = covered(picture, colour.red, texture.red + sheet.red, cover);
        colour.green = covered(picture, colour.green, texture.green + sheet.green, cover);
        colour.blue = covered(picture, colour.blue, texture.blue + sheet.blue, cover);
    }
    putSample(picture, target, 0, colour.red);
    if (coloursOf(picture) == 3) {
        putSample(picture, target, 1, colour.green);
        putSample(picture, target, 2, colour.blue);
    }
    if (picture.channels % 2 == 0)
        putSample(picture, target, picture.channels - 1, sampleAt(picture, x, y, picture.channels - 1));
}

SATIN_SHARED_END
