#pragma once

// A network's convolutions, for the built-in engine and for OpenCL. docs/networks.md defines them.
//
// A block keeps all its sums in registers. It takes one vector of places from each of a few rows, and
// multiplies it by each word of weights, so that every load is used several times. No sum leaves 32 bits,
// whatever the bytes: writing a network's file checks that.

#include "kernels/network/dots.h"
#include "kernels/network/tensor.h"

SATIN_SHARED_BEGIN

// The index of a sum in a block is `row * QUAD_SUMS + quad * 4 + part`.
#define QUAD_SUMS (4 * BLOCK_QUADS)
#define BLOCK_SUMS (BLOCK_ROWS * QUAD_SUMS)
// NOLINTNEXTLINE(bugprone-macro-parentheses): `index` is a name.
#define FOR_EACH(index, count) SATIN_UNROLL for (int index = 0; index < (count); ++index)
#define FOR_EACH_SUM FOR_EACH(row, BLOCK_ROWS) FOR_EACH(sum, QUAD_SUMS)

SATIN_LOCAL int sideOfKind(int kind)
{
    return kind == KIND_SQUARE ? 3 : kind == KIND_DOWN ? 2 : 1;
}

SATIN_LOCAL int strideOfKind(int kind)
{
    return kind == KIND_DOWN ? 2 : 1;
}

// The words of a quad in the table.
SATIN_LOCAL int quadPitchOf(int kind, int sourcePlanes)
{
    return QUAD_WEIGHTS + 4 * sideOfKind(kind) * sideOfKind(kind) * sourcePlanes;
}

// The index of the source's word at the top left of what a place reads.
SATIN_LOCAL int firstTapOf(int kind, const Convolution* layer, int plane, int x, int y)
{
    const int reach = kind == KIND_SQUARE ? 1 : 0;
    return wordIndex(layer->source, plane, strideOfKind(kind) * x - reach, strideOfKind(kind) * y - reach);
}

SATIN_LOCAL Words clampedWords(Words words, int lowest, int highest)
{
    const Words raised = words < EVERY_WORD(lowest) ? EVERY_WORD(lowest) : words;
    return raised > EVERY_WORD(highest) ? EVERY_WORD(highest) : raised;
}

// In a line of the cache.
SATIN_CONSTANT(LINE_WORDS, 16);

// A block reads from more rows and planes than a CPU follows by itself.
SATIN_LOCAL void fetchAhead(SATIN_GLOBAL const int* words)
{
#ifdef __cplusplus
    __builtin_prefetch(words);
#elif DOT_LANES > 1 && !PORTABLE && defined(__clang__) && defined(__x86_64__)
    __builtin_prefetch((const void*)(size_t)words);
#else
    (void)words;
#endif
}

// Adds one tap of one plane. `pitch` leads from one row of the block's places to the next.
SATIN_LOCAL void addTap(Words* sums, int kind, SATIN_GLOBAL const int* source, int pitch,
                        SATIN_GLOBAL const int* weights, int quadPitch)
{
    SATIN_ARRAY(Words, bytes, BLOCK_ROWS);
    FOR_EACH(row, BLOCK_ROWS)
    bytes[row] = kind == KIND_DOWN ? loadEveryOther(source + row * pitch) : loadWords(source + row * pitch);
    FOR_EACH(sum, QUAD_SUMS)
    {
        const int four = weights[sum / 4 * quadPitch + sum % 4];
        FOR_EACH(row, BLOCK_ROWS)
        sums[row * QUAD_SUMS + sum] = addDots(sums[row * QUAD_SUMS + sum], bytes[row], four);
    }
}

SATIN_LOCAL void sumBlock(Words* sums, int kind, const Convolution* layer, SATIN_GLOBAL const int* scratch,
                          SATIN_GLOBAL const int* quads, int quadPitch, int x, int y)
{
    const int side = sideOfKind(kind);
    const int stride = strideOfKind(kind);
    const int reach = kind == KIND_SQUARE ? 1 : 0;
    const int pitch = layer->source.pitch;
    SATIN_GLOBAL const int* source = scratch + firstTapOf(kind, layer, 0, x, y);
    SATIN_GLOBAL const int* weights = quads + QUAD_WEIGHTS;

    FOR_EACH_SUM
    sums[row * QUAD_SUMS + sum] =
        EVERY_WORD(SIGNED_BYTES ? quads[sum / 4 * quadPitch + QUAD_MIDDLE_SUMS + sum % 4] : 0);
    for (int plane = 0; plane < layer->sourcePlanes; ++plane, source += layer->source.planePitch) {
        FOR_EACH(row, stride * BLOCK_ROWS)
        fetchAhead(source + (row + 2 * reach) * pitch + stride * 2 * LINE_WORDS);
        SATIN_ARRAY(Words, halves, BLOCK_SUMS);
        FOR_EACH_SUM
        halves[row * QUAD_SUMS + sum] = EVERY_WORD(0);
        // Unrolled, compilers reorder the taps until the sums no longer fit in the registers.
        SATIN_KEEP_LOOP
        for (int down = 0; down < side; ++down) {
            FOR_EACH(across, side)
            addTap(SHORT_SUMS ? halves : sums, kind, source + down * pitch + across, stride * pitch,
                   weights + 4 * across, quadPitch);
            weights += 4 * side;
        }
        if (SHORT_SUMS) {
            FOR_EACH_SUM
            sums[row * QUAD_SUMS + sum] += widenedDots(halves[row * QUAD_SUMS + sum]);
        }
    }
}

// Scales four sums, adds the skip, and writes them. The quads of KIND_UP go to each of the four places in
// turn.
SATIN_LOCAL void finishQuad(const Words* sums, int kind, const Convolution* layer, SATIN_GLOBAL int* scratch,
                            SATIN_GLOBAL const int* numbers, int quad, int x, int y)
{
    const int plane = kind == KIND_UP ? quad / 4 : quad;
    const int column = kind == KIND_UP ? 2 * x + quad % 2 : x;
    const int line = kind == KIND_UP ? 2 * y + quad / 2 % 2 : y;
    SATIN_ARRAY(Words, scaled, 4);
    FOR_EACH(part, 4)
    scaled[part] = (sums[part] * numbers[QUAD_MULTIPLIERS + part] + numbers[QUAD_BIASES + part]) >>
                   numbers[QUAD_SHIFTS + part];
    if (kind == KIND_SQUARE && layer->isWide) {
        FOR_EACH(part, 4)
        storeWords(clampedWords(scaled[part], -32768, 32767),
                   scratch + wordIndex(layer->target, 4 * plane + part, x, y));
        return;
    }
    if (layer->hasSkip) {
        SATIN_GLOBAL const int* from = scratch + wordIndex(layer->skip, plane, column, line);
        fetchAhead(from + (kind == KIND_UP ? 4 + quad % 2 : 4) * LINE_WORDS);
        const Words skip = kind == KIND_UP ? loadEveryOther(from) : loadWords(from);
        FOR_EACH(part, 4)
        scaled[part] += skip >> (8 * part) & 0xff;
    }
    Words word = EVERY_WORD(0);
    FOR_EACH(part, 4)
    word |= AS_VECTOR(Words, AS_VECTOR(UnsignedWords, clampedWords(scaled[part], 0, 255)) << (8 * part));
    SATIN_GLOBAL int* to = scratch + wordIndex(layer->target, plane, column, line);
    if (kind == KIND_UP)
        storeEveryOther(word, to);
    else
        storeWords(word, to);
}

// `quads` is where the block's own begin in the table.
SATIN_LOCAL void finishBlock(const Words* sums, int kind, const Convolution* layer, SATIN_GLOBAL int* scratch,
                             SATIN_GLOBAL const int* quads, int firstQuad, int x, int y)
{
    FOR_EACH(quad, BLOCK_QUADS)
    {
        FOR_EACH(row, BLOCK_ROWS)
        finishQuad(sums + row * QUAD_SUMS + 4 * quad, kind, layer, scratch,
                   quads + quad * quadPitchOf(kind, layer->sourcePlanes), firstQuad + quad, x, y + row);
    }
}

// `kind` is the layer's, as a constant.
SATIN_LOCAL void convolveBlock(int kind, const Convolution* layer, SATIN_GLOBAL int* scratch,
                               SATIN_GLOBAL const int* table, int firstQuad, int x, int y)
{
    const int quadPitch = quadPitchOf(kind, layer->sourcePlanes);
    SATIN_GLOBAL const int* quads = table + layer->firstWord + firstQuad * quadPitch;
    SATIN_ARRAY(Words, sums, BLOCK_SUMS);
    sumBlock(sums, kind, layer, scratch, quads, quadPitch, x, y);
    finishBlock(sums, kind, layer, scratch, quads, firstQuad, x, y);
}

// All quads of a few places follow each other, so that their source stays in the nearest cache.
SATIN_LOCAL void convolveBandOfKind(int kind, const Convolution* layer, SATIN_GLOBAL int* scratch,
                                    SATIN_GLOBAL const int* table, int band)
{
    const int top = layer->area.top + band * PADDED_ROWS;
    for (int x = layer->area.left; x < layer->area.right; x += DOT_LANES) {
        for (int y = top; y < top + PADDED_ROWS && y < layer->area.bottom; y += BLOCK_ROWS) {
            for (int quad = 0; quad < layer->quadCount; quad += BLOCK_QUADS)
                convolveBlock(kind, layer, scratch, table, quad, x, y);
        }
    }
}

// A CPU core's share: PADDED_ROWS rows.
SATIN_LOCAL void convolveBand(const Convolution* layer, SATIN_GLOBAL int* scratch,
                              SATIN_GLOBAL const int* table, int band)
{
    if (layer->kind == KIND_POINT)
        convolveBandOfKind(KIND_POINT, layer, scratch, table, band);
    else if (layer->kind == KIND_SQUARE)
        convolveBandOfKind(KIND_SQUARE, layer, scratch, table, band);
    else if (layer->kind == KIND_DOWN)
        convolveBandOfKind(KIND_DOWN, layer, scratch, table, band);
    else
        convolveBandOfKind(KIND_UP, layer, scratch, table, band);
}

SATIN_SHARED_END
