// Direct sums on a GPU at 8 bits, two taps to an instruction. The host defines RADIUS. A work-group takes a
// tile of PAIRS_TILE_WIDTH colour samples by PAIRS_TILE_HEIGHT rows, with one work-item for each column.
//
// The tile goes to local memory with two rows to a word. A work-item walks down its column, BLOCK rows at a
// time. Two rows of results share the same RADIUS + 1 rows of pairs. That is one row of taps too many for
// each, which is masked out.
//
// To radius 12, every sum fits 30 bits: 625 * 2550 * 255.

#include "kernels/surface_blur/layout_gpu.h"
#include "kernels/surface_blur/pair_arithmetic_gpu.clh"

// Taller blocks share more taps, and shorter ones leave registers for more work-items.
#define BLOCK (RADIUS <= 2 && !WEIGH_ALPHA ? 4 : 8)
#define PAIR_ROWS (PAIRS_TILE_HEIGHT / 2 + RADIUS)
#define TILE_PITCH (PAIRS_TILE_WIDTH + 2 * RADIUS * COLOURS)

// A word holds the upper and the lower value in bytes 0 and 2, and with WEIGH_ALPHA their alphas in 1 and 3.
INLINE uint tileWord(global const Sample* pixel, int channel)
{
    return pixel[channel] | (WEIGH_ALPHA ? pixel[CHANNELS - 1] << 8 : 0);
}

// A tile `inside` the top and the bottom of the image needs no check of each row.
INLINE void loadTile(const Blur* blur, int2 corner, bool inside, local uint* tile)
{
    for (uint column = get_local_id(0); column < TILE_PITCH; column += PAIRS_TILE_WIDTH) {
        global const Sample* pixel = sourceRow(&blur->source, corner.y) +
                                     sourceColumn(&blur->source, corner.x + (int)(column / COLOURS));
        uint upper;
#pragma unroll
        for (int row = 0; row < 2 * PAIR_ROWS; ++row) {
            const uint word = tileWord(pixel, column % COLOURS);
            if (row % 2 == 0)
                upper = word;
            else
                tile[row / 2 * TILE_PITCH + column] = upper + (word << 16);
            if (inside || (corner.y + row >= 0 && corner.y + row < blur->source.height - 1))
                pixel += (uint)blur->source.pitch;
        }
    }
}

typedef struct {
    uint centres[BLOCK]; // twice, as a pair
    uint weights[BLOCK];
    uint pairedWeights[BLOCK]; // not yet in `weights`; only without alpha
    uint moments[BLOCK];
    uint highMoments[BLOCK]; // alpha * value takes two bytes, which are summed apart
} Windows;

// Adds one column of taps to a block's windows.
INLINE void addColumn(const Blur* blur, Windows* windows, local const uint* taps)
{
#pragma unroll
    for (int pairRow = 0; pairRow < BLOCK / 2 + RADIUS; ++pairRow) {
        const uint word = taps[pairRow * TILE_PITCH];
        const uint values = WEIGH_ALPHA ? word & 0x00FF00FF : word;
        // The upper alpha in the lowest byte and the lower in the highest, so that a product takes one alone.
        const uint spreadAlphas = pickBytes(word, 0, 0x3441);
        // The two values, or the low bytes of their products with alpha and then the high ones.
        const uint factors = WEIGH_ALPHA ? pickBytes(addProducts(0, values, spreadAlphas),
                                                     addHighProducts(0, values, spreadAlphas), 0x5140)
                                         : pickBytes(word, 0, 0x20);
        const uint alphas = pickBytes(word, 0, 0x31);
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const int step = pairRow - row / 2;
            if (step < 0 || step > RADIUS)
                continue;
            const bool startsBelow = row % 2 == 1 && step == 0, endsAbove = row % 2 == 0 && step == RADIUS;
            const uint mask = startsBelow ? 0xFFFF0000 : endsAbove ? 0x0000FFFF : ~0u;
            const uint weights = pairWeights(blur, values, windows->centres[row], mask);
            windows->moments[row] = addProducts(windows->moments[row], weights, factors);
            if (WEIGH_ALPHA) {
                windows->highMoments[row] = addHighProducts(windows->highMoments[row], weights, factors);
                windows->weights[row] = addProducts(windows->weights[row], weights, alphas);
            } else {
                windows->pairedWeights[row] += weights;
            }
        }
    }
}

// A column adds up to (RADIUS + 1) * 2550 to either half, so to radius 2 a whole window's fit 16 bits.
INLINE void joinPairedWeights(Windows* windows)
{
    if (WEIGH_ALPHA)
        return;
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        windows->weights[row] = addProducts(windows->weights[row], windows->pairedWeights[row], 0x0101);
        windows->pairedWeights[row] = 0;
    }
}

// The mean of 8-bit values whose weights sum to less than 2^16, in the low byte of the result. It takes half
// the instructions of `roundedMean32`.
//
// Floats hold both sums exactly, and the first quotient's remainder too, so one Newton step gives the float
// nearest to the true quotient. A true quotient that is not a tie lies over 2^-17 from any tie, so that float
// is a tie only if the true one is. Adding 2^23 then rounds it, with ties to even.
INLINE int smallMean(uint moment, uint weight)
{
    const float reciprocal = reciprocalOf(weight);
    const float quotient = moment * reciprocal;
    const float remainder = fma(-quotient, (float)weight, (float)moment);
    return as_int(fma(remainder, reciprocal, quotient) + 0x1p23f);
}

// Writes the first `rows` results of a block. `small` says that `smallMean` applies.
INLINE void storeBlock(const Blur* blur, const Windows* windows, int2 pixel, int channel, int rows,
                       bool small)
{
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        const uint weight = windows->weights[row], low = windows->moments[row],
                   high = windows->highMoments[row];
        if (row < rows) {
            storeResult(
                blur, pixel.x, pixel.y + row, channel,
                small ? smallMean(low, weight)
                      : roundedMean32(0, low + (high << 8), WEIGH_ALPHA ? low + high * 256.0f : low, weight));
        }
    }
}

kernel __attribute__((reqd_work_group_size(PAIRS_TILE_WIDTH, 1, 1))) void blurPairs(BLUR_PARAMETERS)
{
    const Blur blur = BLUR;
    local uint tile[PAIR_ROWS * TILE_PITCH];
    const int2 at =
        (int2)(get_group_id(0) * (PAIRS_TILE_WIDTH / COLOURS), get_group_id(1) * PAIRS_TILE_HEIGHT);
    const int2 corner = blur.origin + at - RADIUS;
    if (corner.y >= 0 && corner.y + 2 * PAIR_ROWS < blur.source.height)
        loadTile(&blur, corner, true, tile);
    else
        loadTile(&blur, corner, false, tile);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint column = get_local_id(0);
    const int x = at.x + column / COLOURS;
    const int rows = x < blur.size.x ? min(PAIRS_TILE_HEIGHT, blur.size.y - at.y) : 0;
#pragma unroll 1
    for (int y = 0; y < rows; y += BLOCK) {
        local const uint* taps = tile + y / 2 * TILE_PITCH + column;
        Windows windows;
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const uint word = taps[(row + RADIUS) / 2 * TILE_PITCH + RADIUS * COLOURS];
            const int shift = ((row + RADIUS) % 2) * 16;
            windows.centres[row] = ((word >> shift) & 0xFF) * 0x10001;
            windows.weights[row] = windows.pairedWeights[row] = windows.moments[row] =
                windows.highMoments[row] = 0;
        }
#if RADIUS > 3
#pragma unroll 1
#endif
        for (int dx = 0; dx <= 2 * RADIUS; ++dx) {
            addColumn(&blur, &windows, taps + dx * COLOURS);
            if (RADIUS > 2 || dx == 2 * RADIUS)
                joinPairedWeights(&windows);
        }
        const int2 pixel = (int2)(x, at.y + y);
        const int largestWeight = blur.peak * (2 * RADIUS + 1) * (2 * RADIUS + 1);
        if (!WEIGH_ALPHA && rows - y >= BLOCK && largestWeight < (1 << 16))
            storeBlock(&blur, &windows, pixel, column % COLOURS, BLOCK, true);
        else
            storeBlock(&blur, &windows, pixel, column % COLOURS, rows - y, false);
    }
}
