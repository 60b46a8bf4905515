// One box sum a level, on a GPU. A work-group takes one group of LANES levels in one channel of one tile,
// and walks down the rows where spans_gpu.cl found it. A work-item is one level in one strip of columns,
// and keeps those columns' sums over the window's rows in registers. For each row:
//
//   1. as columns, the work-items stage the row that enters the window and the one that leaves, and mark the
//      left and the right end of the window of each pixel whose level is in the group;
//   2. as levels, they update their column sums, run along them, and put down the running sum at the marks;
//   3. as columns again, they subtract left from right, add the strips between, and write the results.
//
// The window of the tile's pixel x covers the columns x + 1 to x + 2 * radius + 1. Sums may wrap: the host
// picks WEIGHT_BITS and MOMENT_BITS so that a window's own fit, or with WIDEN_STRIPS, so that one strip's do.
// With PAIRED, the entering and the leaving tap share their instructions, which needs the weight's reach plus
// LANES to fit a signed byte.

#define COLUMNS (STRIPS * STRIP)
#define COLUMNS_PER_ITEM (STRIP / LANES)
// The levels that a pixel reads. At 16 bits one is even and one is odd, and each has its own marks.
#define READS (DEPTH / 8)
#define UNMARKED 0xFF
// Keeps the strips that one warp reads in different banks.
#define STAGE_PITCH (STRIP + 2)

#if WEIGHT_BITS == 32
typedef uint Weight;
#else
typedef ulong Weight;
#endif
#if MOMENT_BITS == 32
typedef uint Moment;
typedef uint2 Sums;
#else
typedef ulong Moment;
typedef ulong2 Sums;
#endif

#if WEIGH_ALPHA
typedef int4 Staged; // the entering and the leaving value, then their alphas
#else
typedef int2 Staged;
#endif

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

// What a work-group is doing. Moments are taken about its first level.
typedef struct {
    int2 at;
    int2 size;
    int channel;
    int firstLevel;
} Task;

// The taps of one column for one row, fetched a row ahead so that their latency is hidden.
typedef struct {
    int entering;
    int leaving;
    int enteringAlpha;
    int leavingAlpha;
    int centre; // of the pixel whose window has its left end here
} Fetched;

INLINE Fetched fetch(const Job* job, const Task* task, int column, int y)
{
    const int2 pixel = job->origin + task->at + (int2)(column, y);
    const int offset = sourceColumn(&job->source, pixel.x - job->radius - 1);
    global const Sample* entering = sourceRow(&job->source, pixel.y + job->radius) + offset;
    global const Sample* leaving = sourceRow(&job->source, pixel.y - job->radius - 1) + offset;
    const Fetched fetched = {
        entering[task->channel], leaving[task->channel], alphaOf(entering), alphaOf(leaving),
        sourceRow(&job->source, pixel.y)[sourceColumn(&job->source, pixel.x) + task->channel]};
    return fetched;
}

INLINE Staged stagedOf(const Job* job, const Task* task, const Fetched* fetched)
{
    const int2 differences =
        (int2)(fetched->entering, fetched->leaving) - (task->firstLevel << job->levelShift);
#if PAIRED
    const int2 bytes = clamp(differences, (int2)-127, (int2)127);
    return (Staged)(pairOf(fetched->entering, fetched->leaving), (uchar)bytes.x | (uchar)-bytes.y << 8);
#elif WEIGH_ALPHA
    return (Staged)(differences * job->slope, fetched->enteringAlpha, fetched->leavingAlpha);
#else
    return differences * job->slope;
#endif
}

// Takes in the entering tap of one column, and with `slide` lets the leaving one go.
INLINE void update(const Job* job, const Task* task, int lane, Staged staged, bool slide, Weight* weight,
                   Moment* moment)
{
#if PAIRED
    const uint level = task->firstLevel + lane;
    const uint weights = pairWeights(staged.x, pairOf(level, level), pairOf(job->peak, slide ? job->peak : 0),
                                     pairSlope(job->slope));
    *weight = addSignedProducts(*weight, weights, 0xFF01);
    *moment = addSignedProducts(*moment, weights, staged.y);
#else
    const int level = (lane << job->levelShift) * job->slope;
    int entering = weightOf(job->peak, staged.x, level);
    int leaving = -weightOf(slide ? job->peak : 0, staged.y, level);
#if WEIGH_ALPHA
    entering *= staged.z;
    leaving *= staged.w;
#endif
    *weight += entering + leaving;
    *moment += MOMENT_BITS == 32 ? (uint)entering * staged.x + (uint)leaving * staged.y
                                 : (long)entering * staged.x + (long)leaving * staged.y;
#endif
}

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
    Weight weight = 0;
    Moment moment = 0;
    if (shared->markedRow[strip] == y) {
        uint4 leftMarks, rightMarks;
#pragma unroll
        for (int column = 0; column < STRIP; ++column) {
            if (column % 16 == 0) {
                leftMarks = shared->leftMarks[read][(first + column) / 16];
                rightMarks = shared->rightMarks[read][(first + column) / 16];
            }
            weight += weights[column];
            moment += moments[column];
            if (isMarked(leftMarks, column, lane))
                shared->left[read][first + column] = (Sums)(weight, moment);
            if (isMarked(rightMarks, column, lane))
                shared->right[read][first + column - sideOf(job)] = (Sums)(weight, moment);
        }
    } else {
#pragma unroll
        for (int column = STRIP - 1; column >= 0; --column) {
            weight += weights[column];
            moment += moments[column];
        }
    }
    shared->totals[strip][lane] = (Sums)(weight, moment);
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

// A sum of weights, and its moment about `base` units past the first level.
INLINE long2 centred(const Job* job, Sums sums, int base)
{
    const int scale = PAIRED ? 1 : job->slope;
    const Weight weight = sums.x;
    const Moment moment = sums.y - (Moment)weight * (base * scale);
    return (long2)(weight, (MOMENT_BITS == 32 ? (int)moment : (long)moment) >> (scale >> 1));
}

INLINE long2 windowSums(const Job* job, local const Shared* shared, uint x, int lane, int base)
{
    const Sums left = shared->left[lane % READS][x], right = shared->right[lane % READS][x];
    Sums wrapped = right - left;
    long2 widened = centred(job, right, base) - centred(job, left, base);
    for (uint strip = x / STRIP; strip < (x + sideOf(job)) / STRIP; ++strip) {
        wrapped += shared->totals[strip][lane];
        widened += centred(job, shared->totals[strip][lane], base);
    }
    return WIDEN_STRIPS ? widened : centred(job, wrapped, base);
}

// Step 3 for one pixel. At 16 bits, `unsafe` has a bit for each colour sample that mend_gpu.cl must sum
// directly.
INLINE void finishPixel(const Job* job, const Task* task, local const Shared* shared, int x, int y,
                        int centre, global uint* unsafe)
{
    const int lane = levelOf(job, centre) - task->firstLevel;
    const int2 pixel = task->at + (int2)(x, y);
#if DEPTH == 8
    const long2 sums = windowSums(job, shared, x, lane, lane);
    const int mean = MOMENT_BITS == 32 && !WIDEN_STRIPS ? roundedMean32(centre, sums.y, sums.x)
                                                        : roundedMean64(centre, sums.y, sums.x);
#else
    const int zero = -(task->firstLevel << job->levelShift);
    const bool visible =
        alphaOf(sourceRow(&job->source, job->origin.y + pixel.y) + (job->origin.x + pixel.x) * CHANNELS) != 0;
    const int mean = !visible ? centre
                              : interpolateLevels(job, centre, windowSums(job, shared, x, lane, zero),
                                                  windowSums(job, shared, x, lane + 1, zero));
    if (mean == UNSAFE) {
        const uint sample = ((uint)pixel.y * job->size.x + pixel.x) * COLOURS + task->channel;
        atomic_or(&unsafe[sample / 32], 1u << sample % 32);
    }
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
kernel void blurLevels(JOB_PARAMETERS, int2 tileSize, int groups, global const int2* spans,
                       global uint* unsafe)
{
    const Job job = JOB;
    local Shared shared;
    const int item = get_local_id(0), items = get_local_size(0);
    const int group = get_group_id(0) / COLOURS;
    const int2 at = tileOrigin(tileSize);
    const Task task = {at, min(tileSize, job.size - at), get_group_id(0) % COLOURS, group * LEVELS_PER_GROUP};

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

    Weight weights[STRIP] = {0};
    Moment moments[STRIP] = {0};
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
