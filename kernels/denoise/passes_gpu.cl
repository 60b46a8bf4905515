// Denoise's two passes on a GPU. A work-group takes GROUP_COLUMNS columns of blocks in one channel, and walks
// down a band, eight rows at a time. A column has eight work-items, whose `slot` means two things in turn:
//
//   1. a row:        transform it horizontally, into local memory
//   2. a frequency:  slide down the eight rows, and filter each block's column of that frequency in registers
//   3. a row:        transform its summed noise back, and add up the eight columns of blocks over each pixel
//
// So a work-item holds only a few columns of eight values, and never a whole block. The sums have the order
// of band.h.

#define FLOAT_LANES 1

#include "kernels/common/pixels.clh"
#include "kernels/denoise/shrink.h"

typedef struct {
    // By row, frequency and column. `values` holds the noisy rows, and then their noise.
    float values[BLOCK][BLOCK][GROUP_COLUMNS];
    float pilot[BLOCK][BLOCK][GROUP_COLUMNS];
    float gains[BLOCK][GROUP_COLUMNS];
    float weights[BLOCK][GROUP_COLUMNS];
    // What each frequency of a block kept. Two blocks take turns, which saves a barrier.
    float kept[2][BLOCK][GROUP_COLUMNS];
} Shared;
STATIC_ASSERT(theHostKnowsTheLocalMemory, sizeof(Shared) == GROUP_LOCAL_BYTES);

// One frequency of the current block's rows, from the top.
typedef struct {
    float noisy[BLOCK];
    float pilot[BLOCK];
    float gains[BLOCK];
    float noise[BLOCK];
    float weights[BLOCK];
} Window;

INLINE void enterRow(local Shared* shared, global const float* scratch, global const float* table,
                     const Pass* pass, bool guided, int slot, int column, int x, int y)
{
    const int channel = get_group_id(2);
    float frequencies[BLOCK];
    loadRowDct(scratch + indexIn(pass->noisy, channel, x, y), frequencies);
    SATIN_UNROLL
    for (int u = 0; u < BLOCK; ++u)
        shared->values[slot][u][column] = frequencies[u];
    if (guided) {
        loadRowDct(scratch + indexIn(pass->pilot, channel, x, y), frequencies);
        SATIN_UNROLL
        for (int u = 0; u < BLOCK; ++u)
            shared->pilot[slot][u][column] = frequencies[u];
    }
    if (slot % 2 == 0)
        shared->gains[slot][column] = shared->gains[slot + 1][column] =
            loadRowGain(scratch, table, pass, x, y);
}

INLINE void pushRow(float* rows, float entering)
{
    SATIN_UNROLL
    for (int y = 0; y < BLOCK - 1; ++y)
        rows[y] = rows[y + 1];
    rows[BLOCK - 1] = entering;
}

// Moves the window down, to take in the shared rows from `row` on.
INLINE void slide(local const Shared* shared, Window* window, bool guided, int u, int column, int row)
{
    SATIN_UNROLL
    for (int y = row; y < row + ROW_STEP; ++y) {
        pushRow(window->noisy, shared->values[y][u][column]);
        pushRow(window->pilot, guided ? shared->pilot[y][u][column] : 0);
        pushRow(window->gains, shared->gains[y][column]);
        pushRow(window->noise, 0);
        pushRow(window->weights, 0);
    }
}

// Fills `noise` with the block's, at this work-item's frequency, and gives what that kept.
INLINE float shrinkColumn(const Window* window, const float* variances, bool guided, float* noise)
{
    float pilot[BLOCK];
    SATIN_UNROLL
    for (int y = 0; y < BLOCK; ++y) {
        noise[y] = window->noisy[y];
        pilot[y] = window->pilot[y];
    }
    const float gain = blockGain(window->gains);
    return guided ? wienerColumn(noise, pilot, variances, gain) : thresholdColumn(noise, variances, gain);
}

INLINE void addBlock(local const Shared* shared, Window* window, const float* noise, float detail, int turn,
                     int column)
{
    float kept = 0;
    SATIN_UNROLL
    for (int u = 0; u < BLOCK; ++u)
        kept += shared->kept[turn][u][column];
    const float weight = blockWeight(kept);
    const float factor = weight * removedShare(kept, detail);
    SATIN_UNROLL
    for (int y = 0; y < BLOCK; ++y) {
        window->noise[y] += noise[y] * factor;
        window->weights[y] += weight;
    }
}

// No later block covers the window's top rows. Their sums take the place of the shared rows that have just
// entered.
INLINE void leaveRows(local Shared* shared, const Window* window, int u, int column, int row)
{
    SATIN_UNROLL
    for (int y = 0; y < ROW_STEP; ++y) {
        shared->values[row + y][u][column] = window->noise[y];
        if (u == 0)
            shared->weights[row + y][column] = window->weights[y];
    }
}

INLINE void transformRowBack(local Shared* shared, int row, int column)
{
    float parts[BLOCK];
    SATIN_UNROLL
    for (int u = 0; u < BLOCK; ++u)
        parts[u] = shared->values[row][u][column];
    inverseDct(parts);
    SATIN_UNROLL
    for (int x = 0; x < BLOCK; ++x)
        shared->values[row][x][column] = parts[x];
}

INLINE float noiseAt(local const Shared* shared, int row, int column)
{
    float sum = 0;
    float weight = 0;
    SATIN_UNROLL
    for (int x = BLOCK - 1; x >= 0; --x) {
        sum += shared->values[row][x][column - x];
        weight += shared->weights[row][column - x];
    }
    return meanNoise(sum, weight);
}

INLINE void filterBand(local Shared* shared, global float* scratch, global const float* table,
                       const Pass* pass, bool guided)
{
    const int column = get_local_id(0) % GROUP_COLUMNS;
    const int slot = get_local_id(0) / GROUP_COLUMNS;
    const int channel = get_group_id(2);
    const int x =
        pass->region.left + (int)get_group_id(0) * (GROUP_COLUMNS - COLUMN_HALO) - COLUMN_HALO + column;
    const int top = pass->region.top + (int)get_group_id(1) * BAND_ROWS;
    const int bottom = min(top + BAND_ROWS, pass->region.bottom);
    float variances[COLUMN_VARIANCES];
    SATIN_UNROLL
    for (int at = 0; at < COLUMN_VARIANCES; ++at)
        variances[at] = table[pass->variances + channel * CHANNEL_VARIANCES + slot * COLUMN_VARIANCES + at];
    const float detail = channel == 0 ? pass->detail : 0;

    // The first blocks hold rows that have not entered yet, but they cover no row of the band.
    Window window = {{0}, {0}, {0}, {0}, {0}};
    for (int entering = top - ROW_HALO; entering < bottom + ROW_HALO; entering += BLOCK) {
        enterRow(shared, scratch, table, pass, guided, slot, column, x,
                 min(entering + slot, bottom + ROW_HALO - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        // Unrolled, the window slides without moving a register. That is asked only where it was measured,
        // since Oclgrind 21.10 gives other results for the unrolled loop, unlike PoCL and NVIDIA.
#ifdef __NV_CL_C_VERSION
        SATIN_UNROLL
#endif
        for (int row = 0; row < BLOCK; row += ROW_STEP) {
            slide(shared, &window, guided, slot, column, row);
            const bool hasBlock = hasBlocksAt(pass, channel, entering + row - ROW_HALO);
            const int turn = row / ROW_STEP % 2;
            float noise[BLOCK] = {0};
            if (hasBlock)
                shared->kept[turn][slot][column] = shrinkColumn(&window, variances, guided, noise);
            barrier(CLK_LOCAL_MEM_FENCE);
            if (hasBlock)
                addBlock(shared, &window, noise, detail, turn, column);
            leaveRows(shared, &window, slot, column, row);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        transformRowBack(shared, slot, column);
        barrier(CLK_LOCAL_MEM_FENCE);

        const int y = entering - ROW_HALO + slot;
        if (column >= COLUMN_HALO && x < pass->region.right && y >= top && y < bottom) {
            const float noise = noiseAt(shared, slot, column);
            scratch[indexIn(pass->target, channel, x, y)] =
                guided ? noise : scratch[indexIn(pass->noisy, channel, x, y)] - noise;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#define PASS_KERNEL kernel __attribute__((reqd_work_group_size(BLOCK * GROUP_COLUMNS, 1, 1))) void

PASS_KERNEL thresholdPass(global float* scratch, global const float* table, Pass pass)
{
    local Shared shared;
    filterBand(&shared, scratch, table, &pass, false);
}

PASS_KERNEL wienerPass(global float* scratch, global const float* table, Pass pass)
{
    local Shared shared;
    filterBand(&shared, scratch, table, &pass, true);
}
