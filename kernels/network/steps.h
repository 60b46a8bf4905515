#pragma once

// The steps around a network's convolutions: from the bands to its inputs, and the choice among all
// steps. scripts/training/reference.py defines the numbers, none of which leaves 32 bits.

#include "kernels/network/correction.h"

SATIN_SHARED_BEGIN

// Where on the curve a value over its scale lies, times 2^octaves. The product is at most 2^16 times 2^14.
SATIN_FUNCTION int curveIndex(int value, int inverse, int octaves)
{
    const int size = min(max(value, -value), (int)WORKING_ONE);
    const int distance = min(roundedShift(size * inverse, 16 - octaves), CURVE_SIZE - 1);
    return MIDDLE_OF_CURVE + (value < 0 ? -distance : distance);
}

// Of a block's 16 bytes, each pixel has three details, and then each has its luma at a quarter of the gain.
SATIN_FUNCTION int slotOfByte(int byte)
{
    const int corner = byte < 12 ? byte / 3 : byte - 12;
    return (corner / 2 * 4 + (byte < 12 ? byte % 3 : 3)) * RUN_PIXELS + corner % 2;
}

// A run of blocks gets its indices first, and the curve is read afterwards. So a CPU does the rest in
// vectors.
SATIN_FUNCTION void detailRun(SATIN_GLOBAL int* scratch, SATIN_GLOBAL const int* settings, const Step* step,
                              bool isForProbe, int left, int count, int y)
{
    SATIN_ARRAY(int, indices, 8 * RUN_PIXELS);
    SATIN_ARRAY(int, forLuma, RUN_PIXELS);
    SATIN_ARRAY(int, forChroma, RUN_PIXELS);
    for (int place = 0; place < count; ++place) {
        const int level = isForProbe ? 0 : levelAt(scratch, step->third, left + place, y);
        forLuma[2 * place] = forLuma[2 * place + 1] =
            isForProbe ? PROBE_INVERSE : settingAt(settings, LUMA_INVERSES, level);
        forChroma[2 * place] = forChroma[2 * place + 1] =
            isForProbe ? PROBE_INVERSE : settingAt(settings, CHROMA_INVERSES, level);
    }
    SATIN_UNROLL
    for (int down = 0; down < 2; ++down) {
        SATIN_INDEPENDENT
        for (int pixel = 0; pixel < 2 * count; ++pixel) {
            const int slot = 4 * down * RUN_PIXELS + pixel;
            const Triple detail =
                detailAt(scratch, step->first, step->second, step->grid, 2 * left + pixel, 2 * y + down);
            indices[slot] = curveIndex(detail.first, forLuma[pixel], 0);
            indices[slot + RUN_PIXELS] = curveIndex(detail.second, forChroma[pixel], 0);
            indices[slot + 2 * RUN_PIXELS] = curveIndex(detail.third, forChroma[pixel], 0);
            indices[slot + 3 * RUN_PIXELS] = curveIndex(detail.first, forLuma[pixel], -2);
        }
    }
    SATIN_UNROLL
    for (int plane = 0; plane < 4; ++plane) {
        const int first = wordIndex(step->target, plane, left, y);
        for (int place = 0; place < count; ++place) {
            SATIN_ARRAY(int, bytes, 4);
            SATIN_UNROLL
            for (int part = 0; part < 4; ++part)
                bytes[part] = settings[indices[slotOfByte(4 * plane + part) + 2 * place]];
            scratch[first + place] = wordOfBytes(bytes[0], bytes[1], bytes[2], bytes[3]);
        }
    }
}

// The band of this depth, which depth 0 lacks; the means; and the noise map, which the probe lacks.
SATIN_FUNCTION void guidePlace(SATIN_GLOBAL int* scratch, SATIN_GLOBAL const int* settings, const Step* step,
                               bool hasBand, bool hasMap, int x, int y)
{
    const int depth = step->number;
    SATIN_ARRAY(int, map, MAP_CHANNELS);
    SATIN_UNROLL
    for (int channel = 0; channel < MAP_CHANNELS; ++channel)
        map[channel] =
            hasMap ? interpolated(scratch, step->third, NETWORK_DEPTHS - 1 - depth, step->grid, channel, x, y)
                   : 128;
    const Triple mean = tripleAt(scratch, step->first, x, y);
    int bandWord = MIDDLE_WORD;
    if (hasBand) {
        const Triple band = addedTriples(mean, tripleAt(scratch, step->second, x, y), -1);
        const int forLuma = hasMap ? settingAt(settings, LUMA_INVERSES, map[0]) : PROBE_INVERSE;
        const int forChroma = hasMap ? settingAt(settings, CHROMA_INVERSES, map[0]) : PROBE_INVERSE;
        bandWord = wordOfBytes(settings[curveIndex(band.first, forLuma, depth)],
                               settings[curveIndex(band.second, forChroma, depth)],
                               settings[curveIndex(band.third, forChroma, depth)], 128);
    }
    const Triple level = shiftedTriple(mean, 8);
    scratch[wordIndex(step->target, 0, x, y)] = bandWord;
    scratch[wordIndex(step->target, 1, x, y)] =
        wordOfBytes(min(max(level.first, 0), 255), min(max(level.second + 128, 0), 255),
                    min(max(level.third + 128, 0), 255), 128);
    scratch[wordIndex(step->target, 2, x, y)] = wordOfBytes(map[0], map[1], map[2], map[3]);
    scratch[wordIndex(step->target, 3, x, y)] = wordOfBytes(map[4], map[5], map[6], map[7]);
}

// In place of a band, a mosaic's first guide has the colours of its block's sites.
SATIN_FUNCTION void mosaicGuidePlace(SATIN_GLOBAL int* scratch, SATIN_GLOBAL const int* settings,
                                     const Step* step, int x, int y)
{
    guidePlace(scratch, settings, step, false, true, x, y);
    const Tensor mosaic = step->fourth;
    scratch[wordIndex(step->target, 0, x, y)] = wordOfBytes(
        siteByte(scratch, mosaic, 2 * x, 2 * y), siteByte(scratch, mosaic, 2 * x + 1, 2 * y),
        siteByte(scratch, mosaic, 2 * x, 2 * y + 1), siteByte(scratch, mosaic, 2 * x + 1, 2 * y + 1));
}

// The probe's mean over a window, in which each cell counts by its first channel. This step sums along a row.
// Its last plane is the sum of the weights.
SATIN_FUNCTION void poolAcross(SATIN_GLOBAL int* scratch, const Step* step, int plane, int x, int y)
{
    const bool isTotal = plane == step->targetPlanes - 1;
    int sum = 0;
    for (int column = max(x - POOL_RADIUS, step->grid.left);
         column < min(x + POOL_RADIUS + 1, step->grid.right); ++column) {
        const int sureness = byteOfWord(scratch[wordIndex(step->first, 0, column, y)], 0);
        sum += ((sureness * sureness >> 8) + 1) *
               (isTotal ? 1 : byteOfWord(scratch[wordIndex(step->first, plane / 4, column, y)], plane % 4));
    }
    scratch[wordIndex(step->target, plane, x, y)] = sum;
}

SATIN_FUNCTION int sumDown(SATIN_GLOBAL const int* scratch, const Step* step, int plane, int x, int y)
{
    int sum = 0;
    for (int row = max(y - POOL_RADIUS, step->grid.top); row < min(y + POOL_RADIUS + 1, step->grid.bottom);
         ++row)
        sum += scratch[wordIndex(step->first, plane, x, row)];
    return sum;
}

SATIN_FUNCTION void poolDown(SATIN_GLOBAL int* scratch, const Step* step, int x, int y)
{
    const int total = sumDown(scratch, step, 4 * step->targetPlanes, x, y);
    for (int plane = 0; plane < step->targetPlanes; ++plane) {
        SATIN_ARRAY(int, means, 4);
        SATIN_UNROLL
        for (int part = 0; part < 4; ++part)
            means[part] = roundedQuotient(sumDown(scratch, step, 4 * plane + part, x, y), total);
        scratch[wordIndex(step->target, plane, x, y)] = wordOfBytes(means[0], means[1], means[2], means[3]);
    }
}

#define FOR_PLACES SATIN_INDEPENDENT for (int x = left; x < right; ++x)
#define FOR_PLANES_AND_PLACES                                                                                \
    for (int plane = 0; plane < step.targetPlanes; ++plane)                                                  \
    FOR_PLACES

SATIN_FUNCTION void edgePlace(SATIN_GLOBAL int* scratch, const Step* step, bool isMosaic, int x, int y)
{
    if (isMosaic)
        demosaicEdgePlace(scratch, step->first, step->grid, step->target, x, y);
    else
        fineEdgePlace(scratch, step->first, step->grid, step->target, x, y);
}

// The fine band, which for a mosaic comes with its demosaic.
SATIN_FUNCTION void fineRow(SATIN_GLOBAL int* scratch, const Step* step, bool isMosaic, int first, int end,
                            int y)
{
    const bool isInside = y >= step->grid.top + 2 && y < step->grid.bottom - 2;
    const int left = isInside ? min(max(first, step->grid.left + 2), end) : end;
    const int right = max(min(end, step->grid.right - 2), left);
    FOR_PLACES
    {
        if (isMosaic)
            demosaicPlace(scratch, step->first, step->target, x, y);
        else
            finePlace(scratch, step->first, step->target, x, y);
    }
    for (int x = first; x < left; ++x)
        edgePlace(scratch, step, isMosaic, x, y);
    for (int x = right; x < end; ++x)
        edgePlace(scratch, step, isMosaic, x, y);
}

// For the places of a row from `left` to just before `right`: all of them on a CPU, and one on a GPU.
SATIN_FUNCTION void runStep(SATIN_GLOBAL int* scratch, SATIN_GLOBAL const int* settings, Step step, int left,
                            int right, int y)
{
    switch (step.kind) {
    case STEP_FILL:
        FOR_PLANES_AND_PLACES scratch[wordIndex(step.target, plane, x, y)] = step.number;
        break;
    case STEP_FIRST_MEANS:
        FOR_PLACES halvePlace(scratch, step.first, true, step.target, x, y);
        break;
    case STEP_MEANS:
        FOR_PLACES halvePlace(scratch, step.first, false, step.target, x, y);
        break;
    case STEP_BLUR:
        FOR_PLANES_AND_PLACES blurPlace(scratch, step.first, step.grid, step.target, plane, x, y);
        break;
    case STEP_WIDEN:
        FOR_PLANES_AND_PLACES widenPlace(scratch, step.first, step.number, step.grid, step.target, plane, x,
                                         y);
        break;
    case STEP_FINE:
        fineRow(scratch, &step, false, left, right, y);
        break;
    case STEP_DEMOSAIC:
        fineRow(scratch, &step, true, left, right, y);
        break;
    case STEP_PROBE_GUIDE:
        FOR_PLACES guidePlace(scratch, settings, &step, true, false, x, y);
        break;
    case STEP_POOL_ACROSS:
        FOR_PLANES_AND_PLACES poolAcross(scratch, &step, plane, x, y);
        break;
    case STEP_POOL_DOWN:
        FOR_PLACES poolDown(scratch, &step, x, y);
        break;
    case STEP_UNPACK:
        FOR_PLANES_AND_PLACES scratch[wordIndex(step.target, plane, x, y)] =
            byteOfWord(scratch[wordIndex(step.first, plane / 4, x, y)], plane % 4);
        break;
    case STEP_GIVEN_MAP:
        FOR_PLANES_AND_PLACES scratch[wordIndex(step.target, plane, x, y)] =
            settings[FIRST_OF_GIVEN_MAP + plane];
        break;
    case STEP_PROBE_DETAIL:
    case STEP_DETAIL:
        for (int x = left; x < right; x += RUN_PIXELS / 2)
            detailRun(scratch, settings, &step, step.kind == STEP_PROBE_DETAIL, x,
                      min(right - x, RUN_PIXELS / 2), y);
        break;
    case STEP_FIRST_GUIDE:
        FOR_PLACES guidePlace(scratch, settings, &step, false, true, x, y);
        break;
    case STEP_MOSAIC_GUIDE:
        FOR_PLACES mosaicGuidePlace(scratch, settings, &step, x, y);
        break;
    case STEP_GUIDE:
        FOR_PLACES guidePlace(scratch, settings, &step, true, true, x, y);
        break;
    default:
        if (step.number) {
            FOR_PLACES correctPlace(scratch, settings, &step, true, x, y);
        } else {
            FOR_PLACES correctPlace(scratch, settings, &step, false, x, y);
        }
    }
}

SATIN_SHARED_END
