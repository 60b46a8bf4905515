// The last step of the level method on a GPU at 16 bits: direct sums for the few samples where interpolation
// was not safe. Reading a window takes far longer than weighing it, and such samples cluster. So they are
// marked in patches of one channel, and a work-group sums a BATCH of one patch's samples in one pass over the
// taps around them. Work-groups take turns at a list of the patches that have any marks.
//
// The host defines MEND_ITEMS, and PATCH as the bits in a word: a patch is that many pixels wide and high.

#define BATCH 8
// The work-groups that share the batches of one patch.
#define TURNS 8

// The host clears all but the list.
typedef struct {
    int across; // patches in a row
    global uint* listed;
    global uint* counts; // of marks, by patch
    global uint* marks;  // by patch and row
    global uint* list;
} Unsafe;

INLINE Unsafe unsafeIn(const Job* job, global uint* words)
{
    const int2 grid = (job->size + PATCH - 1) / PATCH;
    const int patches = grid.x * grid.y * COLOURS;
    const Unsafe unsafe = {grid.x, words, words + 1, words + 1 + patches, words + 1 + (1 + PATCH) * patches};
    return unsafe;
}

INLINE void markUnsafe(const Job* job, global uint* words, int2 pixel, int channel)
{
    const Unsafe unsafe = unsafeIn(job, words);
    const uint patch = (pixel.y / PATCH * unsafe.across + pixel.x / PATCH) * COLOURS + channel;
    atomic_or(&unsafe.marks[patch * PATCH + pixel.y % PATCH], 1u << pixel.x % PATCH);
    if (atomic_inc(&unsafe.counts[patch]) == 0)
        unsafe.list[atomic_inc(unsafe.listed)] = patch;
}

// The pixel of a patch's mark, counting in reading order.
INLINE int2 markedPixel(const Unsafe* unsafe, uint patch, uint index)
{
    global const uint* rows = unsafe->marks + patch * PATCH;
    int row = 0;
    for (; index >= popcount(rows[row]); ++row)
        index -= popcount(rows[row]);
    uint bits = rows[row];
    for (; index > 0; --index)
        bits &= bits - 1;
    const int2 corner = (int2)(patch / COLOURS % unsafe->across, patch / COLOURS / unsafe->across) * PATCH;
    return corner + (int2)(31 - clz(bits & -bits), row);
}

#if WEIGH_ALPHA
typedef ulong PartWeight;
#else
typedef uint PartWeight; // a work-item has at most a thousand taps
#endif

typedef struct {
    int2 at[BATCH]; // in the source, from the top down
    int centres[BATCH];
    int peaks[BATCH]; // zero for a window that the current column is not in
    PartWeight weights[BATCH];
    ulong moments[BATCH];
} Batch;

// A `shared` row is in every window of the batch.
INLINE void addToBatch(const Job* job, Batch* batch, int offset, int channel, int y, bool shared)
{
    global const Sample* tap = sourceRow(&job->source, y) + offset;
    const uint value = tap[channel], alpha = alphaOf(tap);
#pragma unroll
    for (int index = 0; index < BATCH; ++index) {
        const int peak = shared || abs(y - batch->at[index].y) <= job->radius ? batch->peaks[index] : 0;
        const uint weight = weightOf(peak, job->slope, value, batch->centres[index]) * alpha;
        batch->weights[index] += weight;
        batch->moments[index] += (ulong)weight * value;
    }
}

// Takes this work-item's part of the taps. PATCH work-items read a row side by side.
INLINE void sumBatch(const Job* job, Batch* batch, int channel)
{
    int left = INT_MAX, right = 0;
#pragma unroll
    for (int index = 0; index < BATCH; ++index) {
        const int2 at = batch->at[index];
        batch->centres[index] = sourceRow(&job->source, at.y)[at.x * CHANNELS + channel];
        batch->weights[index] = batch->moments[index] = 0;
        left = min(left, at.x);
        right = max(right, at.x);
    }
    const int top = batch->at[0].y, bottom = batch->at[BATCH - 1].y, step = MEND_ITEMS / PATCH;
    for (int x = left - job->radius + get_local_id(0) % PATCH; x <= right + job->radius; x += PATCH) {
#pragma unroll
        for (int index = 0; index < BATCH; ++index)
            batch->peaks[index] = abs(x - batch->at[index].x) <= job->radius ? job->peak : 0;
        const int offset = sourceColumn(&job->source, x);
        int y = top - job->radius + get_local_id(0) / PATCH;
        for (; y < bottom - job->radius; y += step)
            addToBatch(job, batch, offset, channel, y, false);
#pragma unroll 4
        for (; y <= top + job->radius; y += step)
            addToBatch(job, batch, offset, channel, y, true);
        for (; y <= bottom + job->radius; y += step)
            addToBatch(job, batch, offset, channel, y, false);
    }
}

kernel __attribute__((reqd_work_group_size(MEND_ITEMS, 1, 1))) void mendSamples(JOB_PARAMETERS,
                                                                                global uint* words)
{
    const Job job = JOB;
    const Unsafe unsafe = unsafeIn(&job, words);
    local int2 pixels[BATCH];
    local ulong2 parts[MEND_ITEMS][BATCH + 1]; // the spare one spreads them over the banks
    const int item = get_local_id(0);

    const uint listed = *unsafe.listed;
    for (uint turn = get_group_id(0); turn < TURNS * listed; turn += get_num_groups(0)) {
        const uint patch = unsafe.list[turn % listed], count = unsafe.counts[patch];
        for (uint first = turn / listed * BATCH; first < count; first += TURNS * BATCH) {
            // A batch that is not full repeats its last sample.
            if (item < BATCH)
                pixels[item] = markedPixel(&unsafe, patch, min(first + item, count - 1));
            barrier(CLK_LOCAL_MEM_FENCE);

            Batch batch;
#pragma unroll
            for (int index = 0; index < BATCH; ++index)
                batch.at[index] = job.origin + pixels[index];
            sumBatch(&job, &batch, patch % COLOURS);
#pragma unroll
            for (int index = 0; index < BATCH; ++index)
                parts[item][index] = (ulong2)(batch.weights[index], batch.moments[index]);
            barrier(CLK_LOCAL_MEM_FENCE);

            if (item < min((uint)BATCH, count - first)) {
                ulong2 sums = 0;
                for (int other = 0; other < MEND_ITEMS; ++other)
                    sums += parts[other][item];
                targetPixel(&job, pixels[item].x, pixels[item].y)[patch % COLOURS] =
                    roundedMean64(0, sums.y, sums.x);
            }
        }
    }
}
