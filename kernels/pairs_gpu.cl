// Direct sums on a GPU at 8 bits, two taps to an instruction. The host defines RADIUS and launches
// GROUP_WIDTH work-items for each tile of GROUP_WIDTH colour samples by TILE_HEIGHT rows.
//
// The tile goes to local memory with two rows to a word. A work-item walks down one column of samples, BLOCK
// rows at a time. Two rows of results share the same RADIUS + 1 rows of pairs; each has one row too many
// there, and gives it no weight.
//
// Sums of weight times value may wrap. The host sees to it that the moment about the centre fits 32 bits.

#define BLOCK 8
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
    uint moments[BLOCK];
    uint highMoments[BLOCK]; // with alpha, a tap's alpha * value takes two bytes, which are summed apart
} Windows;

// Adds one column of taps to a block's windows.
INLINE void addColumn(Windows* windows, local const uint* taps, uint peak, uint slopes)
{
    // As pairs. A column's weights reach (RADIUS + 1) * 2047, which fits 16 bits.
    uint columnWeights[BLOCK] = {0};
#pragma unroll
    for (int pairRow = 0; pairRow < BLOCK / 2 + RADIUS; ++pairRow) {
        const uint word = taps[pairRow * TILE_PITCH];
        const uint values = WEIGH_ALPHA ? word & 0x00FF00FF : word;
        const uint factors =
            WEIGH_ALPHA ? pairOf((word & 0xFF) * (word >> 8 & 0xFF), (values >> 16) * (word >> 24)) : word;
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const int step = pairRow - row / 2;
            if (step < 0 || step > RADIUS)
                continue;
            const uint peaks =
                pairOf(row % 2 == 1 && step == 0 ? 0 : peak, row % 2 == 0 && step == RADIUS ? 0 : peak);
            const uint weights = pairWeights(values, windows->centres[row], peaks, slopes);
            windows->moments[row] = addProducts(windows->moments[row], weights, lowBytes(factors));
            if (WEIGH_ALPHA) {
                windows->highMoments[row] =
                    addProducts(windows->highMoments[row], weights, highBytes(factors));
                windows->weights[row] = addProducts(windows->weights[row], weights, highBytes(word));
            } else {
                columnWeights[row] += weights;
            }
        }
    }
#pragma unroll
    for (int row = 0; row < BLOCK && !WEIGH_ALPHA; ++row)
        windows->weights[row] = addProducts(windows->weights[row], columnWeights[row], 0x0101);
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
            windows.weights[row] = windows.moments[row] = windows.highMoments[row] = 0;
        }
#if RADIUS > 2
#pragma unroll 1
#endif
        for (int dx = 0; dx <= 2 * RADIUS; ++dx)
            addColumn(&windows, taps + dx * COLOURS, job.peak, pairSlope(job.slope));
#pragma unroll
        for (int row = 0; row < BLOCK; ++row) {
            const uint centre = windows.centres[row] & 0xFF;
            const uint moment =
                windows.moments[row] + (windows.highMoments[row] << 8) - centre * windows.weights[row];
            if (y + row < rows)
                storeResult(&job, x, at.y + y + row, column % COLOURS,
                            roundedMean32(centre, moment, windows.weights[row]));
        }
    }
}
