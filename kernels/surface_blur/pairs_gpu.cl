// Direct sums on a GPU at 8 bits, two taps to an instruction. The host defines RADIUS and launches
// GROUP_WIDTH work-items for each tile of GROUP_WIDTH colour samples by TILE_HEIGHT rows.
//
// The tile goes to local memory with two rows to a word. A work-item walks down one column of samples, BLOCK
// rows at a time. Two rows of results share the same RADIUS + 1 rows of pairs; each has one row too many
// there, and gives it no weight.
//
// To radius 12, every sum fits 30 bits: 625 * 2550 * 255.

#include "kernels/surface_blur/pair_arithmetic_gpu.clh"

// Higher blocks share more taps, and lower ones leave registers for more work-items.
#define BLOCK (RADIUS <= 2 && !WEIGH_ALPHA ? 4 : 8)
#define PAIR_ROWS (TILE_HEIGHT / 2 + RADIUS)
#define TILE_PITCH (GROUP_WIDTH + 2 * RADIUS * COLOURS)

// A word holds the upper and the lower value in bytes 0 and 2, and with WEIGH_ALPHA their alphas in 1 and 3.
INLINE uint tileWord(global const Sample* pixel, int channel)
{
    return pixel[channel] | (WEIGH_ALPHA ? pixel[CHANNELS - 1] << 8 : 0);
}

// A tile `inside` the top and the bottom of the image needs no check of each row.
INLINE void loadTile(const Job* job, int2 corner, bool inside, local uint* tile)
{
    for (uint column = get_local_id(0); column < TILE_PITCH; column += GROUP_WIDTH) {
        global const Sample* pixel = sourceRow(&job->source, corner.y) +
                                     sourceColumn(&job->source, corner.x + (int)(column / COLOURS));
        uint upper;
#pragma unroll
        for (int row = 0; row < 2 * PAIR_ROWS; ++row) {
            const uint word = tileWord(pixel, column % COLOURS);
            if (row % 2 == 0)
                upper = word;
            else
                tile[row / 2 * TILE_PITCH + column] = upper + (word << 16);
            if (inside || (corner.y + row >= 0 && corner.y + row < job->source.height - 1))
                pixel += (uint)job->source.pitch;
        }
    }
}

typedef struct {
    uint centres[BLOCK]; // twice, as a pair
    uint weights[BLOCK];
    uint pairedWeights[BLOCK]; // not yet in `weights`; only without alpha
    uint moments[BLOCK];
    uint highMoments[BLOCK]; // with alpha, a tap's alpha * value takes two bytes, which are summed apart
} Windows;

// Adds one column of taps to a block's windows.
INLINE void addColumn(const Job* job, Windows* windows, local const uint* taps)
{
#pragma unroll
    for (int pairRow = 0; pairRow < BLOCK / 2 + RADIUS; ++pairRow) {
        const uint word = taps[pairRow * TILE_PITCH];
        const uint values = WEIGH_ALPHA ? word & 0x00FF00FF : word;
        // The upper alpha in the lowest byte and the lower in the highest, so that a product takes one alone.
        const uint apart = pickBytes(word, 0, 0x3441);
        // The two values, or the low bytes of their products with alpha and then the high ones.
        const uint factors =
            WEIGH_ALPHA ? pickBytes(addProducts(0, values, apart), addHighProducts(0, values, apart), 0x5140)
                        : pickBytes(word, 0, 0x20);
        const uint alphas = pickBytes(word, 0, 0x31);
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const int step = pairRow - row / 2;
            if (step < 0 || step > RADIUS)
                continue;
            const uint live = row % 2 == 1 && step == 0        ? 0xFFFF0000
                              : row % 2 == 0 && step == RADIUS ? 0xFFFF
                                                               : ~0u;
            const uint weights = pairWeights(job, values, windows->centres[row], live);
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
#pragma unroll
    for (int row = 0; row < BLOCK && !WEIGH_ALPHA; ++row) {
        windows->weights[row] = addProducts(windows->weights[row], windows->pairedWeights[row], 0x0101);
        windows->pairedWeights[row] = 0;
    }
}

// The mean, in its low byte, of 8-bit values whose weights sum to less than 2^16. Floats hold both sums and
// the first quotient's remainder exactly, so the second quotient is the float nearest to the true one. That
// is a tie if the true one is, and otherwise none, since the true one is then over 2^-17 from any. Adding
// 2^23 rounds it. This takes half the instructions of `roundedMean32`.
INLINE int smallMean(uint moment, uint weight)
{
    const float reciprocal = reciprocalOf(weight);
    const float quotient = moment * reciprocal;
    return as_int(fma(fma(-quotient, (float)weight, (float)moment), reciprocal, quotient) + 0x1p23f);
}

// Writes the first `rows` results of a block.
INLINE void storeBlock(const Job* job, const Windows* windows, int2 pixel, int channel, int rows, bool small)
{
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        const uint weight = windows->weights[row], low = windows->moments[row],
                   high = windows->highMoments[row];
        if (row < rows) {
            storeResult(
                job, pixel.x, pixel.y + row, channel,
                small ? smallMean(low, weight)
                      : roundedMean32(0, low + (high << 8), WEIGH_ALPHA ? low + high * 256.0f : low, weight));
        }
    }
}

kernel __attribute__((reqd_work_group_size(GROUP_WIDTH, 1, 1))) void blurPairs(JOB_PARAMETERS)
{
    const Job job = JOB;
    local uint tile[PAIR_ROWS * TILE_PITCH];
    const int2 at = (int2)(get_group_id(0) * (GROUP_WIDTH / COLOURS), get_group_id(1) * TILE_HEIGHT);
    const int2 corner = job.origin + at - RADIUS;
    if (corner.y >= 0 && corner.y + 2 * PAIR_ROWS < job.source.height)
        loadTile(&job, corner, true, tile);
    else
        loadTile(&job, corner, false, tile);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint column = get_local_id(0);
    const int x = at.x + column / COLOURS;
    const int rows = x < job.size.x ? min(TILE_HEIGHT, job.size.y - at.y) : 0;
#pragma unroll 1
    for (int y = 0; y < rows; y += BLOCK) {
        local const uint* taps = tile + y / 2 * TILE_PITCH + column;
        Windows windows;
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const uint word = taps[(row + RADIUS) / 2 * TILE_PITCH + RADIUS * COLOURS];
            windows.centres[row] = (word >> ((row + RADIUS) % 2 * 16) & 0xFF) * 0x10001;
            windows.weights[row] = windows.pairedWeights[row] = windows.moments[row] =
                windows.highMoments[row] = 0;
        }
#if RADIUS > 3
#pragma unroll 1
#endif
        for (int dx = 0; dx <= 2 * RADIUS; ++dx) {
            addColumn(&job, &windows, taps + dx * COLOURS);
            if (RADIUS > 2 || dx == 2 * RADIUS)
                joinPairedWeights(&windows);
        }
        const int2 pixel = (int2)(x, at.y + y);
        if (!WEIGH_ALPHA && rows - y >= BLOCK && job.peak * (2 * RADIUS + 1) * (2 * RADIUS + 1) < 1 << 16)
            storeBlock(&job, &windows, pixel, column % COLOURS, BLOCK, true);
        else
            storeBlock(&job, &windows, pixel, column % COLOURS, rows - y, false);
    }
}
