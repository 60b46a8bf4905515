// Direct sums on a GPU at 8 bits. The host defines RADIUS. A work-group takes a tile of PAIRS_TILE_WIDTH
// colour samples by PAIRS_TILE_HEIGHT rows, with one work-item for each column.
//
// The tile goes to local memory with two rows to a word. A work-item walks down its column, BLOCK rows at a
// time. The arithmetic of those rows' windows is in one of two headers, which define:
//
//   Windows      their sums, each of which begins with `startWindow`
//   addColumn    adds one column of taps to them all
//   meanOf       gives one result in its low byte. `small` says that `smallMean` applies

#if FLOAT_SUMS
#include "kernels/surface_blur/float_windows_gpu.clh"
#else
#include "kernels/surface_blur/pair_windows_gpu.clh"
#endif

// Writes the first `rows` results of a block.
INLINE void storeBlock(const Blur* blur, const Windows* windows, int2 pixel, int channel, int rows,
                       bool small)
{
#pragma unroll
    for (int row = 0; row < BLOCK; ++row) {
        if (row < rows)
            storeResult(blur, pixel.x, pixel.y + row, channel, meanOf(windows, row, small));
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
            startWindow(&windows, row, (word >> shift) & 0xFF);
        }
#if RADIUS > 3
#pragma unroll 1
#endif
        for (int dx = 0; dx <= 2 * RADIUS; ++dx)
            addColumn(&blur, &windows, taps + dx * COLOURS, dx == 2 * RADIUS);
        const int2 pixel = (int2)(x, at.y + y);
        const int largestWeight = blur.peak * (2 * RADIUS + 1) * (2 * RADIUS + 1);
        if (!WEIGH_ALPHA && rows - y >= BLOCK && largestWeight < (1 << 16))
            storeBlock(&blur, &windows, pixel, column % COLOURS, BLOCK, true);
        else
            storeBlock(&blur, &windows, pixel, column % COLOURS, rows - y, false);
    }
}
