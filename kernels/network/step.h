#pragma once

// What a step around a network's convolutions is given: its tensors, and the table of settings.

#include "kernels/network/bands.h"

SATIN_SHARED_BEGIN

SATIN_CONSTANT(NETWORK_DEPTHS, 4);
SATIN_CONSTANT(MAP_CHANNELS, 8);
SATIN_CONSTANT(POOL_RADIUS, 6);
SATIN_CONSTANT(NOISE_LEVELS, 256);
SATIN_CONSTANT(CURVE_SIZE, 2048);
// A scale times its inverse.
SATIN_CONSTANT(INVERSE_ONE, 32 * WORKING_ONE);
// The probe knows no level yet, and divides by 256 working units.
SATIN_CONSTANT(PROBE_INVERSE, INVERSE_ONE / 256);
// Four bytes that stand for zero.
SATIN_CONSTANT(MIDDLE_WORD, -0x7f7f7f80);

#if defined(__cplusplus) || ROW_ITEMS
SATIN_CONSTANT(RUN_PIXELS, 128);
#else
SATIN_CONSTANT(RUN_PIXELS, 2);
#endif

// The settings are one table. It starts with these, each with an entry for every noise level. Strengths count
// 128ths, and the share of grain 256ths.
enum {
    LUMA_SCALES,
    CHROMA_SCALES,
    LUMA_INVERSES,
    CHROMA_INVERSES,
    LUMA_STRENGTHS,
    CHROMA_STRENGTHS,
    GRAIN_SHARES,
    LEVEL_TABLES
};
// Then come the bytes of the curve, which goes both ways from this entry.
SATIN_CONSTANT(MIDDLE_OF_CURVE, CURVE_SIZE + (LEVEL_TABLES * NOISE_LEVELS));
// The noise of every cell, where that is not to be found by the probe.
SATIN_CONSTANT(FIRST_OF_GIVEN_MAP, MIDDLE_OF_CURVE + CURVE_SIZE);
SATIN_CONSTANT(SETTINGS_SIZE, FIRST_OF_GIVEN_MAP + MAP_CHANNELS);

// `runStep` shows what each takes.
enum {
    STEP_FILL,
    STEP_FIRST_MEANS,
    STEP_MEANS,
    STEP_BLUR,
    STEP_WIDEN,
    STEP_FINE,
    STEP_DEMOSAIC,
    STEP_PROBE_DETAIL,
    STEP_PROBE_GUIDE,
    STEP_POOL_ACROSS,
    STEP_POOL_DOWN,
    STEP_UNPACK,
    STEP_GIVEN_MAP,
    STEP_DETAIL,
    STEP_FIRST_GUIDE,
    STEP_MOSAIC_GUIDE,
    STEP_GUIDE,
    STEP_CORRECT
};

SATIN_STRUCT(Step)
{
    int kind;
    Area area;
    // All the picture's places, of the size that the step needs them in.
    Area grid;
    Tensor first;
    Tensor second;
    Tensor third;
    Tensor fourth;
    Tensor fifth;
    Tensor target;
    int targetPlanes;
    // A depth, a number of doublings, the word to fill with, or whether to correct a mosaic.
    int number;
};
SATIN_KERNEL_ARGUMENT(Step);

SATIN_FUNCTION int wordOfBytes(int first, int second, int third, int fourth)
{
    return (int)((uint)first | (uint)second << 8 | (uint)third << 16 | (uint)fourth << 24);
}

SATIN_FUNCTION int byteOfWord(int word, int part)
{
    return word >> (8 * part) & 0xff;
}

SATIN_FUNCTION int settingAt(SATIN_GLOBAL const int* settings, int table, int level)
{
    return settings[table * NOISE_LEVELS + level];
}

// A guide of depth 0 has the level of each block.
SATIN_FUNCTION int levelAt(SATIN_GLOBAL const int* scratch, Tensor guide, int x, int y)
{
    return byteOfWord(scratch[wordIndex(guide, 2, x, y)], 0);
}

SATIN_SHARED_END
