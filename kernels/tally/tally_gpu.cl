// The tally on a GPU. Work-groups stride over runs of a row, and neighbouring work-items read neighbouring
// pixels.
//
// At 8 bits a work-group counts in local memory, in COPIES interleaved copies of each histogram, so that a
// flat image does not queue a whole warp on one counter. At 16 bits the bins do not fit there: counts go
// straight to global memory, and a work-item merges its repeats first.

#include "kernels/tally/tally.clh"

#define PIXELS_PER_ITEM 8

#if DEPTH == 8
#define COPIES (LOCAL_COUNTERS / BINS / HISTOGRAMS)
#define GROUP_COUNTS LOCAL_COUNTERS
#else
#define GROUP_COUNTS 1
#endif

// For each histogram, the bin that this work-item saw last and how often.
typedef struct {
    uint bins[HISTOGRAMS];
    uint lengths[HISTOGRAMS];
} Repeats;

INLINE void countBin(int histogram, uint bin, MAYBE_UNUSED Repeats* repeats,
                     MAYBE_UNUSED local uint* groupCounts, MAYBE_UNUSED global uint* counts)
{
    bin += histogram * BINS;
#if DEPTH == 8
    atomic_inc(&groupCounts[bin * COPIES + get_local_id(0) % COPIES]);
#else
    if (bin != repeats->bins[histogram] && repeats->lengths[histogram] != 0) {
        atomic_add(&counts[FIRST_COUNT + repeats->bins[histogram]], repeats->lengths[histogram]);
        repeats->lengths[histogram] = 0;
    }
    repeats->bins[histogram] = bin;
    ++repeats->lengths[histogram];
#endif
}

kernel void tally(SOURCE_PARAMETERS, uint4 weights, global uint* counts)
{
    const Source source = SOURCE;
    local uint groupCounts[GROUP_COUNTS];
    local uint groupSums[COLOURS][SUM_COPIES][2];
    const int item = get_local_id(0), items = get_local_size(0);
    for (int index = item; index < GROUP_COUNTS; index += items)
        groupCounts[index] = 0;
    for (int index = item; index < SUM_WORDS_PER_COLOUR * COLOURS; index += items)
        ((local uint*)groupSums)[index] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    Repeats repeats = {{0}, {0}};
    ulong sums[COLOURS] = {0};
    const uint runsPerRow = (source.width + items * PIXELS_PER_ITEM - 1) / (items * PIXELS_PER_ITEM);
    for (uint run = get_group_id(0); run < runsPerRow * source.height; run += get_num_groups(0)) {
        global const Sample* row = sourceRow(&source, run / runsPerRow);
        const int first = (run % runsPerRow) * items * PIXELS_PER_ITEM + item;
        // All reads come before any count, so that they are under way together.
        uint pixels[PIXELS_PER_ITEM][CHANNELS];
        uint runSums[COLOURS] = {0};
#pragma unroll
        for (int index = 0; index < PIXELS_PER_ITEM * CHANNELS; ++index) {
            const int pixel = index / CHANNELS, channel = index % CHANNELS;
            const uint x = min(first + pixel * items, source.width - 1);
            pixels[pixel][channel] = (row + x * CHANNELS)[channel];
        }
#pragma unroll
        for (int index = 0; index < PIXELS_PER_ITEM; ++index) {
            const uint* pixel = pixels[index];
            if (first + index * items >= source.width || (HAS_ALPHA && pixel[CHANNELS - 1] == 0))
                continue;
            countBin(0, LUMINANCE(weights, pixel[0], pixel[1 % COLOURS], pixel[2 % COLOURS]), &repeats,
                     groupCounts, counts);
#pragma unroll
            for (int channel = 0; channel < COLOURS; ++channel) {
                runSums[channel] += pixel[channel];
                if (HISTOGRAMS > 1)
                    countBin((1 + channel) % HISTOGRAMS, pixel[channel], &repeats, groupCounts, counts);
            }
        }
#pragma unroll
        for (int channel = 0; channel < COLOURS; ++channel)
            sums[channel] += runSums[channel];
    }

#pragma unroll
    for (int channel = 0; channel < COLOURS; ++channel)
        ADD_WIDE(groupSums[channel][(uint)item % SUM_COPIES], sums[channel]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int channel = item; channel < COLOURS; channel += items) {
        ulong sum = 0;
        for (int copy = 0; copy < SUM_COPIES; ++copy)
            sum += upsample(groupSums[channel][copy][1], groupSums[channel][copy][0]);
        ADD_WIDE(counts + lowWordOfSum(channel), sum);
    }

#if DEPTH == 8
    for (int bin = item; bin < HISTOGRAMS * BINS; bin += items) {
        uint count = 0;
        // Each bin starts at another copy, so that neighbouring work-items read different banks.
        for (int copy = 0; copy < COPIES; ++copy)
            count += groupCounts[bin * COPIES + (copy + bin) % COPIES];
        if (count != 0)
            atomic_add(&counts[FIRST_COUNT + bin], count);
    }
#else
#pragma unroll
    for (int histogram = 0; histogram < HISTOGRAMS; ++histogram) {
        if (repeats.lengths[histogram] != 0)
            atomic_add(&counts[FIRST_COUNT + repeats.bins[histogram]], repeats.lengths[histogram]);
    }
#endif
}
