// Direct sums on a GPU at 8 bits. The host defines RADIUS. A work-group takes a tile of PAIRS_TILE_WIDTH
// colour samples by PAIRS_TILE_HEIGHT rows, with one work-item for each column.
//
// The tile goes to local memory with two rows to a word. A work-item walks down its column, BLOCK rows at a
// time. The arithmetic of those rows' windows is in one of two headers, which define:
//
//   Windows      their sums, each of which begins with `startWindow`
//   addColumns   adds all their taps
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
    global Sample* to = targetPixel(blur, pixel.x, pixel.y);
#pragma unroll
    for (int row = 0; row < BLOCK; ++row, to += (uint)blur->targetPitch) {
        if (row < rows)
            storeResultAt(blur, to, pixel.x, pixel.y + row, channel, meanOf(blur, windows, row, small));
    }
}

kernel __attribute__((reqd_work_group_size(PAIRS_TILE_WIDTH, 1, 1))) void blurPairs(BLUR_PARAMETERS)
{
    Blur blur = BLUR;
    // Pairs are limited by the registers that they read, so their slope is made a constant.
    if (!FLOAT_SUMS) {
        blur.peak *= 4 >> slopeShiftOf(&blur);
        blur.slope = 4;
    }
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
        for (int row = 0; row < BLOCK; ++row)
            startWindow(&blur, &windows, row, taps[(row + RADIUS) / 2 * TILE_PITCH + RADIUS * COLOURS]);
        addColumns(&blur, &windows, taps);
        const int2 pixel = (int2)(x, at.y + y);
        const int largestWeight = blur.peak * (2 * RADIUS + 1) * (2 * RADIUS + 1);
        if (!WEIGH_ALPHA && rows - y >= BLOCK && largestWeight < (1 << 16))
            storeBlock(&blur, &windows, pixel, column % COLOURS, BLOCK, true);
        else
            storeBlock(&blur, &windows, pixel, column % COLOURS, rows - y, false);
    }
}
