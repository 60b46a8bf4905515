// One box sum a level, on a GPU. A work-group takes one group of LANES levels in one channel of one tile,
// and walks down the rows where spans_gpu.cl found it. A work-item is one level in one strip of columns,
// and keeps those columns' sums over the window's rows in registers. For each row:
//
//   1. as columns, the work-items stage the row that enters the window and the one that leaves, and mark the
//      left and the right end of the window of each pixel whose level is in the group;
//   2. as levels, they update their column sums, run along them, and put down the running sum at the marks;
//   3. as columns again, they subtract left from right, add the strips between, and write the results.
//
// The window of the tile's pixel x covers the columns x + 1 to x + 2 * radius + 1. Its sums fit SUM_BITS, or
// with WIDEN_STRIPS, those of each strip do. exact_terms_gpu.cl has the arithmetic at 8 bits, and
// scaled_terms_gpu.cl at 16.

#include "kernels/surface_blur/spans_gpu.clh"
#if DEPTH == 8
#include "kernels/surface_blur/exact_terms_gpu.clh"
#else
#include "kernels/surface_blur/mend_gpu.clh"
#include "kernels/surface_blur/scaled_terms_gpu.clh"
#endif

#define COLUMNS (STRIPS * STRIP)
#define COLUMNS_PER_ITEM (STRIP / LANES)
// The levels that a pixel reads. At 16 bits one is even and one is odd, and each has its own marks.
#define READS (DEPTH / 8)
#define UNMARKED 0xFF
// Keeps the strips that one warp reads in different banks.
#define STAGE_PITCH (STRIP + 2)

typedef struct {
    Staged staged[STRIPS * STAGE_PITCH];
    uint4 leftMarks[READS][COLUMNS / 16]; // a byte a column: the lane that is wanted there
    uint4 rightMarks[READS][COLUMNS / 16];
    Sums left[READS][COLUMNS]; // by pixel
    Sums right[READS][COLUMNS];
    Sums totals[STRIPS][LANES];
    int2 spans[STRIPS];
    int markedRow[STRIPS]; // the last row in which a strip had a mark
} Shared;

INLINE bool isMarked(uint4 marks, int column, int lane)
{
    const uint word = column % 16 < 4    ? marks.x
                      : column % 16 < 8  ? marks.y
                      : column % 16 < 12 ? marks.z
                                         : marks.w;
    return ((word ^ lane * 0x01010101u) & 0xFFu << column % 4 * 8) == 0;
}

// Step 2, once the window is full. Most strips have no mark in most rows, and then only their total counts.
INLINE void runAlong(const Job* job, local Shared* shared, int strip, int lane, int y, const Weight* weights,
                     const Moment* moments)
{
    const int read = lane % READS;
    const int first = strip * STRIP;
    Sums sums = 0;
    if (shared->markedRow[strip] == y) {
        uint4 leftMarks, rightMarks;
#pragma unroll
        for (int column = 0; column < STRIP; ++column) {
            if (column % 16 == 0) {
                leftMarks = shared->leftMarks[read][(first + column) / 16];
                rightMarks = shared->rightMarks[read][(first + column) / 16];
            }
            sums += (Sums)(weights[column], moments[column]);
            if (isMarked(leftMarks, column, lane))
                shared->left[read][first + column] = sums;
            if (isMarked(rightMarks, column, lane))
                shared->right[read][first + column - sideOf(job)] = sums;
        }
    } else {
#pragma unroll
        for (int column = STRIP - 1; column >= 0; --column)
            sums += (Sums)(weights[column], moments[column]);
    }
    shared->totals[strip][lane] = sums;
}

// The lane of the pixel at column `x`, or UNMARKED if this work-group has nothing to do for it.
INLINE uint laneOf(const Job* job, const Task* task, int x, int centre)
{
    const uint lane = levelOf(job, centre) - task->firstLevel;
    return lane < LEVELS_PER_GROUP && x < task->size.x ? lane : UNMARKED;
}

INLINE void mark(const Job* job, const Task* task, local Shared* shared, uint x, int y, uint lane)
{
    if (lane != UNMARKED)
        shared->markedRow[x / STRIP] = shared->markedRow[(x + sideOf(job)) / STRIP] = y;
#pragma unroll
    for (int read = 0; read < READS; ++read) {
        const uchar wanted = lane == UNMARKED ? UNMARKED : lane + (lane + read) % READS;
        if (x < task->size.x)
            ((local uchar*)shared->leftMarks[read])[x] =
                ((local uchar*)shared->rightMarks[read])[x + sideOf(job)] = wanted;
    }
}

INLINE long2 windowSums(const Job* job, const Task* task, local const Shared* shared, uint x, int lane)
{
    const Sums left = shared->left[lane % READS][x], right = shared->right[lane % READS][x];
    Sums wrapped = right - left;
    long2 widened = centred(job, task, right, lane) - centred(job, task, left, lane);
    for (uint strip = x / STRIP; strip < (x + sideOf(job)) / STRIP; ++strip) {
        wrapped += shared->totals[strip][lane];
        widened += centred(job, task, shared->totals[strip][lane], lane);
    }
    return WIDEN_STRIPS ? widened : centred(job, task, wrapped, lane);
}

// Step 3 for one pixel. At 16 bits, `unsafe` takes the samples that mend_gpu.cl must sum directly.
INLINE void finishPixel(const Job* job, const Task* task, local const Shared* shared, int x, int y,
                        int centre, global uint* unsafe)
{
    const int lane = levelOf(job, centre) - task->firstLevel;
    const int2 pixel = task->at + (int2)(x, y);
    const long2 sums = windowSums(job, task, shared, x, lane);
#if DEPTH == 8
    const int mean = SUM_BITS == 32 && !WIDEN_STRIPS ? roundedMean32(centre, sums.y, (int)sums.y, sums.x)
                                                     : roundedMean64(centre, sums.y, sums.x);
#else
    const long2 above = windowSums(job, task, shared, x, lane + 1);
    const int mean = interpolateLevels(job, &task->scale, centre, sums.x, sums.y, above.x, above.y);
    if (mean == UNSAFE &&
        alphaOf(sourceRow(&job->source, job->origin.y + pixel.y) + (job->origin.x + pixel.x) * CHANNELS) != 0)
        markUnsafe(job, unsafe, pixel, task->channel);
#endif
    storeResult(job, pixel.x, pixel.y, task->channel, mean);
}

// The rows from the first to the last that any of these strips of pixels holds the group in.
INLINE int2 joinedSpans(local const Shared* shared, int first, int last)
{
    int2 span = NO_SPAN;
    for (int strip = max(first, 0); strip <= last; ++strip)
        span = (int2)(min(span.x, shared->spans[strip].x), max(span.y, shared->spans[strip].y));
    return span;
}

// Launched with LANES work-items for each strip that the tile and its margins have.
kernel void blurLevels(JOB_PARAMETERS, int2 tileSize, int groups, int8 scale, global const int2* spans,
                       global uint* unsafe)
{
    const Job job = JOB;
    local Shared shared;
    const int item = get_local_id(0), items = get_local_size(0);
    const int group = get_group_id(0) / COLOURS;
    const int2 at = tileOrigin(tileSize);
    const Task task = {at, min(tileSize, job.size - at), get_group_id(0) % COLOURS, group * LEVELS_PER_GROUP,
                       scaleOf(scale)};

    for (int strip = item; strip < STRIPS; strip += items) {
        shared.spans[strip] = spans[spansOf(task.channel, groups) + group * STRIPS + strip];
        shared.markedRow[strip] = -1;
    }
    for (int index = item; index < READS * COLUMNS / 16; index += items)
        shared.leftMarks[index % READS][index / READS] = shared.rightMarks[index % READS][index / READS] =
            ~0u;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int strip = (uint)item / LANES, lane = (uint)item % LANES;
    const int side = sideOf(&job);
    const int2 rows = joinedSpans(&shared, 0, STRIPS - 1);
    const int2 stripRows = joinedSpans(&shared, strip - (side + STRIP - 1) / STRIP, strip);

    Weight weights[STRIP];
    Moment moments[STRIP] = {0};
#pragma unroll
    for (int column = 0; column < STRIP; ++column)
        weights[column] = EMPTY_WEIGHT;
    Fetched fetched[COLUMNS_PER_ITEM];
#pragma unroll
    for (int index = 0; index < COLUMNS_PER_ITEM; ++index)
        fetched[index] = fetch(&job, &task, item + index * items, rows.x - side);

    for (int y = rows.x - side; y <= rows.y; ++y) {
        int centres[COLUMNS_PER_ITEM];
#pragma unroll
        for (int index = 0; index < COLUMNS_PER_ITEM; ++index) {
            const uint x = item + index * items;
            shared.staged[x / STRIP * STAGE_PITCH + x % STRIP] = stagedOf(&job, &task, &fetched[index]);
            centres[index] = fetched[index].centre;
            if (y >= rows.x)
                mark(&job, &task, &shared, x, y, laneOf(&job, &task, x, centres[index]));
            fetched[index] = fetch(&job, &task, x, y + 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        if (y >= stripRows.x - side && y <= stripRows.y) {
#pragma unroll
            for (int column = 0; column < STRIP; ++column)
                update(&job, &task, lane, shared.staged[strip * STAGE_PITCH + column], y >= stripRows.x,
                       &weights[column], &moments[column]);
            if (y >= stripRows.x)
                runAlong(&job, &shared, strip, lane, y, weights, moments);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
        for (int index = 0; index < COLUMNS_PER_ITEM; ++index) {
            const uint x = item + index * items;
            if (y >= rows.x && laneOf(&job, &task, x, centres[index]) != UNMARKED)
                finishPixel(&job, &task, &shared, x, y, centres[index], unsafe);
        }
    }
}
