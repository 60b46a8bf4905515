#pragma once

// The last step: from a network's result to a correction. scripts/training/reference.py defines the numbers
// at full strength, none of which leaves 32 bits.

#include "kernels/network/mosaic.h"
#include "kernels/network/step.h"

SATIN_SHARED_BEGIN

// The network's own correction has 8 fractional bits. So do its gates, which are the shares of the fine and
// the middle band to take away.
SATIN_FUNCTION int lessMiddleBand(int own, int scale, int middle, int gate)
{
    return min(max(roundedShift(own * scale, 8), -WORKING_ONE), (int)WORKING_ONE) -
           roundedShift(gate * middle, 8);
}

// Luma is multiplied by one number, and both chromas by another, which have so many fractional bits.
SATIN_FUNCTION Triple scaledTriple(Triple values, int forLuma, int forChroma, int bits)
{
    const Triple products = {values.first * forLuma, values.second * forChroma, values.third * forChroma};
    return shiftedTriple(products, bits);
}

// What the two pixels of a block's row have in common.
SATIN_STRUCT(BlockSettings)
{
    int fineLumaGate;
    int fineChromaGate;
    int lumaScale;
    int lumaStrength;
    int chromaStrength;
    int grainShare;
};

// A fourth plane gets the share of the luma's correction whose finest part is to be given back.
SATIN_FUNCTION void putCorrection(SATIN_GLOBAL int* scratch, const Step* step, BlockSettings block,
                                  Triple change, Triple fine, int x, int y)
{
    const Triple whole =
        addedTriples(change, scaledTriple(fine, block.fineLumaGate, block.fineChromaGate, 8), -1);
    const Triple part = scaledTriple(whole, block.lumaStrength, block.chromaStrength, 7);
    putTriple(scratch, step->target, x, y, part);
    scratch[wordIndex(step->target, 3, x, y)] = roundedShift(part.first * block.grainShare, 8);
}

// A mosaic's is in red, green and blue, and starts from the colours that were loaded. So less strength leads
// back to those, and not to the network's own rough demosaic.
SATIN_FUNCTION void putMosaicCorrection(SATIN_GLOBAL int* scratch, const Step* step, BlockSettings block,
                                        Triple change, Triple fine, int x, int y)
{
    // While the gate is 0, a site keeps its measured colour, and only differences of colours change.
    const int site = scratch[wordIndex(step->fifth, PLANE_OF_SITES, x, y)];
    const int own = colourOf(fromLumaChroma(change), site);
    const int removed = roundedShift(block.fineLumaGate * (fine.first - own), 8);
    change.first -= own + removed;
    const Triple clean = addedTriples(tripleAt(scratch, step->first, x, y), fromLumaChroma(change), 1);
    const Triple whole = addedTriples(clean, tripleAt(scratch, step->fifth, x, y), -1);
    const Triple spared =
        scaledTriple(toLumaChroma(whole), 128 - block.lumaStrength, 128 - block.chromaStrength, 7);
    putTriple(scratch, step->target, x, y, addedTriples(whole, fromLumaChroma(spared), -1));
    // A hot site is no grain.
    const int noise = min(max(-removed, -2 * block.lumaScale), 2 * block.lumaScale);
    scratch[wordIndex(step->target, 3, x, y)] =
        roundedShift(roundedShift(noise * block.lumaStrength, 7) * block.grainShare, 8);
}

// For the two pixels of a block in the row `y` of the picture.
SATIN_FUNCTION void correctPlace(SATIN_GLOBAL int* scratch, SATIN_GLOBAL const int* settings,
                                 const Step* step, bool isMosaic, int x, int y)
{
    const Tensor result = step->fourth;
    const int level = levelAt(scratch, step->third, x, y >> 1);
    SATIN_ARRAY(int, gates, 4);
    SATIN_UNROLL
    for (int gate = 0; gate < 4; ++gate)
        gates[gate] = min(max(scratch[wordIndex(result, 12 + gate, x, y >> 1)], -512), 512);
    const int chromaScale = settingAt(settings, CHROMA_SCALES, level);
    const BlockSettings block = {gates[0],
                                 gates[1],
                                 settingAt(settings, LUMA_SCALES, level),
                                 settingAt(settings, LUMA_STRENGTHS, level),
                                 settingAt(settings, CHROMA_STRENGTHS, level),
                                 settingAt(settings, GRAIN_SHARES, level)};
    SATIN_UNROLL
    for (int side = 0; side < 2; ++side) {
        const int column = 2 * x + side;
        const int own = wordIndex(result, 6 * (y & 1) + 3 * side, x, y >> 1);
        Triple fine = {0, 0, 0};
        if (isMosaic)
            fine.first = scratch[wordIndex(step->first, PLANE_OF_FINE, column, y)];
        else
            fine = tripleAt(scratch, step->fifth, column, y);
        const Triple middle =
            addedTriples(detailAt(scratch, step->first, step->second, step->grid, column, y), fine, -1);
        const Triple change = {
            lessMiddleBand(scratch[own], block.lumaScale, middle.first, gates[2]),
            lessMiddleBand(scratch[own + result.planePitch], chromaScale, middle.second, gates[3]),
            lessMiddleBand(scratch[own + 2 * result.planePitch], chromaScale, middle.third, gates[3])};
        if (isMosaic)
            putMosaicCorrection(scratch, step, block, change, fine, column, y);
        else
            putCorrection(scratch, step, block, change, fine, column, y);
    }
}

SATIN_SHARED_END
