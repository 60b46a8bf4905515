// The level method on a GPU: one box sum for each level. docs/kernels.md has a diagram.
//
// A work-group takes one group of LANES levels in one channel of one tile, and walks down the rows where
// spans_gpu.clh found that group. A work-item is one level in one strip of columns, and keeps those columns'
// sums over the window's rows in registers. For each row:
//
//   1. as columns, the work-items stage the row that enters the window and the one that leaves, and mark the
//      left and the right end of the window of each pixel whose level is in the group;
//   2. as levels, they update their column sums, take prefix sums along them, and store those at the marks;
//   3. as columns again, they subtract left from right, add the strips between, and write the results.
//
// The window of the tile's pixel x covers the columns x + 1 to x + 2 * radius + 1. Its sums fit SUM_BITS, or
// with WIDEN_STRIPS, those of each strip do.
//
// The tap arithmetic of each depth is in a header of its own, which defines:
//
//   stagedOf      prepares a column's entering and leaving tap, once for all the levels
//   updateColumn  adds the entering tap to one level's sums, and with `slide` subtracts the leaving one
//   EMPTY_WEIGHT  what a column's weight starts from
//   centredSums   turns a difference of prefix sums into a weight and a moment about a lane's level

#include "kernels/surface_blur/spans_gpu.clh"
#if DEPTH == 8
#include "kernels/surface_blur/level_taps8_gpu.clh"
#else
#include "kernels/surface_blur/exact_fallback_gpu.clh"
#include "kernels/surface_blur/interpolation.h"
#include "kernels/surface_blur/level_taps16_gpu.clh"
#endif

#define COLUMNS (STRIPS * STRIP)
#define COLUMNS_PER_ITEM (STRIP / LANES)
// The levels that a pixel reads. At 16 bits one is even and one is odd, and each has its own marks.
#define LEVELS_READ (DEPTH / 8)
#define WINDOW_FITS_32 (SUM_BITS == 32 && !WIDEN_STRIPS)
#define UNMARKED 0xFF
#define STAGE_PITCH (STRIP + STAGE_PADDING)

typedef struct {
    Staged staged[STRIPS * STAGE_PITCH];
    uint4 leftMarks[LEVELS_READ][COLUMNS / 16]; // a byte a column: the lane that is wanted there
    uint4 rightMarks[LEVELS_READ][COLUMNS / 16];
    StripSums left[LEVELS_READ][COLUMNS]; // by pixel
    StripSums right[LEVELS_READ][COLUMNS];
    StripSums totals[STRIPS][LANES];
    int2 spans[STRIPS];
    int markedRow[STRIPS]; // the last row in which a strip had a mark
} LocalMemory;

// The host chose STRIPS by this size, from `levelLocalBytes`.
STATIC_ASSERT(localMemoryHasTheHostsSize, sizeof(LocalMemory) == LOCAL_BYTES);

// Whether a column's byte of sixteen marks names `lane`. The column is a constant, so the word and the mask
// are chosen at compile time.
INLINE bool isMarked(uint4 marks, int column, int lane)
{
    const uint word = column % 16 < 4    ? marks.x
                      : column % 16 < 8  ? marks.y
                      : column % 16 < 12 ? marks.z
                                         : marks.w;
    const uint laneInEveryByte = lane * 0x01010101u;
    const uint byteOfColumn = 0xFFu << ((column % 4) * 8);
    return ((word ^ laneInEveryByte) & byteOfColumn) == 0;
}

// Step 2, once the window is full. Most strips have no mark in most rows, and then only their total counts.
INLINE void storePrefixSums(const Blur* blur, local LocalMemory* memory, int strip, int lane, int y,
                            const Weight* weights, const Moment* moments)
{
    const int read = lane % LEVELS_READ;
    const int first = strip * STRIP;
    StripSums sums = 0;
    if (memory->markedRow[strip] == y) {
        uint4 leftMarks, rightMarks;
#pragma unroll
        for (int column = 0; column < STRIP; ++column) {
            if (column % 16 == 0) {
                leftMarks = memory->leftMarks[read][(first + column) / 16];
                rightMarks = memory->rightMarks[read][(first + column) / 16];
            }
            sums += (StripSums)(weights[column], moments[column]);
            if (isMarked(leftMarks, column, lane))
                memory->left[read][first + column] = sums;
            if (isMarked(rightMarks, column, lane))
                memory->right[read][first + column - sideOf(blur)] = sums;
        }
    } else {
#pragma unroll
        for (int column = STRIP - 1; column >= 0; --column)
            sums += (StripSums)(weights[column], moments[column]);
    }
    memory->totals[strip][lane] = sums;
}

// The lane of the pixel at column `x`, or UNMARKED if this work-group has nothing to do for it.
INLINE uint laneOf(const Blur* blur, const Task* task, int x, int centre)
{
    const uint lane = levelOf(blur, centre) - task->firstLevel;
    return lane < (uint)LEVELS_PER_GROUP && x < task->size.x ? lane : UNMARKED;
}

// Step 1 for one pixel: asks for its lane's prefix sums at both ends of its window.
INLINE void mark(const Blur* blur, const Task* task, local LocalMemory* memory, uint x, int y, uint lane)
{
    if (lane != UNMARKED)
        memory->markedRow[x / STRIP] = memory->markedRow[(x + sideOf(blur)) / STRIP] = y;
#pragma unroll
    for (int read = 0; read < LEVELS_READ; ++read) {
        // At 16 bits, read 0 takes the even one of `lane` and `lane + 1`, and read 1 the odd one.
        const uchar wanted = lane == UNMARKED ? UNMARKED : lane + (lane + read) % LEVELS_READ;
        if (x < (uint)task->size.x)
            ((local uchar*)memory->leftMarks[read])[x] =
                ((local uchar*)memory->rightMarks[read])[x + sideOf(blur)] = wanted;
    }
}

// A pixel's weight and moment at one lane. Prefix sums start afresh in each strip, so the totals of the
// strips that the window crosses are added. Only one of `wrapped` and `widened` is compiled.
INLINE long2 windowSums(const Blur* blur, const Task* task, local const LocalMemory* memory, uint x, int lane)
{
    const Sums left = WINDOW_SUMS_OF(blur, memory->left[lane % LEVELS_READ][x]);
    const Sums right = WINDOW_SUMS_OF(blur, memory->right[lane % LEVELS_READ][x]);
    Sums wrapped = right - left;
    long2 widened = centredSums(blur, task, right, lane) - centredSums(blur, task, left, lane);
    for (uint strip = x / STRIP; strip < (x + sideOf(blur)) / STRIP; ++strip) {
        const Sums total = WINDOW_SUMS_OF(blur, memory->totals[strip][lane]);
        wrapped += total;
        widened += centredSums(blur, task, total, lane);
    }
    return WIDEN_STRIPS ? widened : centredSums(blur, task, wrapped, lane);
}

// Step 3 for one pixel. At 16 bits, `fallbackMarks` takes the samples that need the exact fallback.
INLINE void finishPixel(const Blur* blur, const Task* task, local const LocalMemory* memory, int x, int y,
                        int centre, MAYBE_UNUSED global uint* fallbackMarks)
{
    const int lane = levelOf(blur, centre) - task->firstLevel;
    const int2 pixel = task->at + (int2)(x, y);
    const long2 sums = windowSums(blur, task, memory, x, lane);
#if DEPTH == 8
    const int mean = WINDOW_FITS_32 ? roundedMean32(centre, sums.y, (int)sums.y, sums.x)
                                    : roundedMean64(centre, sums.y, sums.x);
#else
    const long2 next = windowSums(blur, task, memory, x, lane + 1);
    const SumsAtLevel below = {sums.x, sums.y}, above = {next.x, next.y};
    const int mean = interpolatedResult(&task->scale, sideOf(blur) * sideOf(blur), centre, below, above);
    const int2 at = blur->origin + pixel;
    if (mean == NEEDS_FALLBACK && alphaOf(sourceRow(&blur->source, at.y) + at.x * CHANNELS) != 0)
        markForFallback(blur, fallbackMarks, pixel, task->channel);
#endif
    storeResult(blur, pixel.x, pixel.y, task->channel, mean);
}

// The work-item's number, inside the loop over rows. Intel's compiler would work out all the addresses that
// follow from it before the loop, and spill them. So with FEW_REGISTERS it seems to depend on `row`, which is
// never negative.
INLINE uint itemIn(int row)
{
    return get_local_id(0) + (FEW_REGISTERS ? row >> 31 : 0);
}

// Launched with LANES work-items for each strip that the tile and its margins have.
kernel void blurLevels(BLUR_PARAMETERS, int2 tileSize, int groups, StepScale scale, global const int2* spans,
                       global uint* fallbackMarks)
{
    const Blur blur = BLUR;
    local LocalMemory memory;
    const int item = get_local_id(0), items = get_local_size(0);
    const int group = get_group_id(0) / COLOURS;
    const int2 at = tileOrigin(tileSize);
    const Task task = {at, min(tileSize, blur.size - at), get_group_id(0) % COLOURS, group * LEVELS_PER_GROUP,
                       scale};

    for (int strip = item; strip < STRIPS; strip += items) {
        memory.spans[strip] = spans[spansOf(task.channel, groups) + group * STRIPS + strip];
        memory.markedRow[strip] = -1;
    }
    for (int index = item; index < LEVELS_READ * COLUMNS / 16; index += items)
        memory.leftMarks[index % LEVELS_READ][index / LEVELS_READ] =
            memory.rightMarks[index % LEVELS_READ][index / LEVELS_READ] = ~0u;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int side = sideOf(&blur);
    const int2 rows = joinedSpans(memory.spans, 0, STRIPS - 1);
    // A strip's columns serve its own pixels, and those of the strips up to a window's width before it.
    const int lastServed = (uint)item / LANES;
    const int2 stripRows = joinedSpans(memory.spans, lastServed - (side + STRIP - 1) / STRIP, lastServed);

    Weight weights[STRIP];
    Moment moments[STRIP] = {0};
#pragma unroll
    for (int column = 0; column < STRIP; ++column)
        weights[column] = EMPTY_WEIGHT;
    Fetched fetched[COLUMNS_PER_ITEM];
#pragma unroll
    for (int index = 0; index < COLUMNS_PER_ITEM; ++index)
        fetch(&blur, &task, item + index * items, rows.x - side, &fetched[index]);

    // The first `side` rows only fill the window.
    for (int y = rows.x - side; y <= rows.y; ++y) {
        const uint own = itemIn(y + side);
        const int strip = own / LANES, lane = own % LANES;
        int centres[COLUMNS_PER_ITEM];
#pragma unroll
        for (int index = 0; index < COLUMNS_PER_ITEM; ++index) {
            const uint x = own + index * items;
            memory.staged[(x / STRIP) * STAGE_PITCH + x % STRIP] = stagedOf(&blur, &task, &fetched[index]);
            centres[index] = fetched[index].centre;
            if (y >= rows.x)
                mark(&blur, &task, &memory, x, y, laneOf(&blur, &task, x, centres[index]));
            fetch(&blur, &task, x, y + 1, &fetched[index]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        if (y >= stripRows.x - side && y <= stripRows.y) {
#pragma unroll
            for (int column = 0; column < STRIP; ++column)
                updateColumn(&blur, &task, lane, memory.staged[strip * STAGE_PITCH + column],
                             y >= stripRows.x, &weights[column], &moments[column]);
            if (y >= stripRows.x)
                storePrefixSums(&blur, &memory, strip, lane, y, weights, moments);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
        for (int index = 0; index < COLUMNS_PER_ITEM; ++index) {
            const uint x = own + index * items;
            if (y >= rows.x && laneOf(&blur, &task, x, centres[index]) != UNMARKED)
                finishPixel(&blur, &task, &memory, x, y, centres[index], fallbackMarks);
        }
    }
}
