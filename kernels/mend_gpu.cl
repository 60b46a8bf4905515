// The last step of the level method on a GPU at 16 bits: direct sums for the few samples where interpolation
// was not safe. Those cluster, so they are not taken by place: work-groups take turns at a list, and share
// each window's taps among their MEND_ITEMS work-items.

// The work-items that read one row side by side.
#define MEND_WIDTH 32

// The host clears all but the list.
typedef struct {
    global uint* count;
    global uint* marks; // a bit for each colour sample
    global uint* list;  // the words of `marks` that are not zero
} Unsafe;

INLINE Unsafe unsafeIn(const Job* job, global uint* words)
{
    const Unsafe unsafe = {words, words + 1, words + 1 + ((uint)job->size.x * job->size.y * COLOURS + 31) / 32};
    return unsafe;
}

INLINE void markUnsafe(const Job* job, global uint* words, int2 pixel, int channel)
{
    const Unsafe unsafe = unsafeIn(job, words);
    const uint sample = ((uint)pixel.y * job->size.x + pixel.x) * COLOURS + channel;
    if (atomic_or(&unsafe.marks[sample / 32], 1u << sample % 32) == 0)
        unsafe.list[atomic_inc(unsafe.count)] = sample / 32;
}

// This work-item's part of the weights, and of weight times value, in the window around `at`.
INLINE ulong2 partOfWindow(const Job* job, int2 at, int channel)
{
    const int centre = sourceRow(&job->source, at.y)[at.x * CHANNELS + channel] * job->slope;
    const int2 first = at - job->radius + (int2)(get_local_id(0) % MEND_WIDTH, get_local_id(0) / MEND_WIDTH);
    ulong2 sums = 0;
    for (int x = first.x; x <= at.x + job->radius; x += MEND_WIDTH) {
        const int offset = sourceColumn(&job->source, x);
#pragma unroll 8
        for (int y = first.y; y <= at.y + job->radius; y += MEND_ITEMS / MEND_WIDTH) {
            global const Sample* tap = sourceRow(&job->source, y) + offset;
            const uint weight = weightOf(job->peak, tap[channel] * job->slope, centre) * alphaOf(tap);
            sums += (ulong2)(weight, (ulong)weight * tap[channel]);
        }
    }
    return sums;
}

kernel __attribute__((reqd_work_group_size(MEND_ITEMS, 1, 1))) void mendSamples(JOB_PARAMETERS,
                                                                                global uint* words)
{
    const Job job = JOB;
    const Unsafe unsafe = unsafeIn(&job, words);
    local ulong2 parts[MEND_ITEMS];
    const int item = get_local_id(0);

    // A turn is a quarter of a word.
    for (uint turn = get_group_id(0); turn < 4 * *unsafe.count; turn += get_num_groups(0)) {
        const uint word = unsafe.list[turn / 4];
        for (uint bits = unsafe.marks[word] & 0xFFu << turn % 4 * 8; bits != 0; bits &= bits - 1) {
            const uint sample = 32 * word + 31 - clz(bits & -bits);
            const int channel = sample % COLOURS;
            const int2 pixel = (int2)(sample / COLOURS % job.size.x, sample / COLOURS / job.size.x);
            parts[item] = partOfWindow(&job, job.origin + pixel, channel);
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < 8) {
                for (int other = item + 8; other < MEND_ITEMS; other += 8)
                    parts[item] += parts[other];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item == 0) {
                ulong2 sums = 0;
                for (int other = 0; other < 8; ++other)
                    sums += parts[other];
                targetPixel(&job, pixel.x, pixel.y)[channel] = roundedMean64(0, sums.y, sums.x);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
}
