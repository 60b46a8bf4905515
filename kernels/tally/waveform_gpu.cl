// The waveform on a GPU. A work-group takes a few neighbouring columns in a band of rows, counts them in
// local memory, and adds what it found to `counts`. Each work-item walks down the band, so it works out its
// column once, and neighbouring work-items read neighbouring pixels.

#include "kernels/tally/waveform.clh"

#define ROWS_AT_ONCE 8

// Counts the pixels at `x` from the row `top` to just above `bottom`.
INLINE void countDownwards(const Source* source, int x, int top, int bottom, uint4 weights,
                           local uint* histograms)
{
    for (int y = top; y < bottom; y += ROWS_AT_ONCE) {
        // All reads come before any count, so that they are under way together.
        uint pixels[ROWS_AT_ONCE][CHANNELS];
#pragma unroll
        for (int index = 0; index < ROWS_AT_ONCE * CHANNELS; ++index) {
            const int row = index / CHANNELS, channel = index % CHANNELS;
            pixels[row][channel] = (sourceRow(source, y + row) + x * CHANNELS)[channel];
        }
#pragma unroll
        for (int row = 0; row < ROWS_AT_ONCE; ++row) {
            const uint* pixel = pixels[row];
            if (y + row >= bottom || (HAS_ALPHA && pixel[CHANNELS - 1] == 0))
                continue;
#pragma unroll
            for (int plane = 0; plane < PLANES; ++plane) {
                const uint level =
                    WAVEFORM_LEVEL(plane, weights, pixel[0], pixel[1 % COLOURS], pixel[2 % COLOURS]);
                atomic_inc(&histograms[plane * WAVEFORM_LEVELS + level]);
            }
        }
    }
}

kernel void waveform(SOURCE_PARAMETERS, uint4 weights, int columnCount, int columnWidth, int overhang,
                     global uint* counts, int bandHeight)
{
    const Source source = SOURCE;
    const Columns columns = {columnCount, columnWidth, overhang};
    local uint groupCounts[LOCAL_COUNTERS];
    const int item = get_local_id(0), items = get_local_size(0);
    for (int index = item; index < LOCAL_COUNTERS; index += items)
        groupCounts[index] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const int firstColumn = get_group_id(0) * columnsPerGroup(PLANES);
    const int right = leftOf(columns, firstColumn + columnsPerGroup(PLANES), &source);
    const int top = get_group_id(1) * bandHeight, bottom = min(top + bandHeight, source.height);
    for (int x = leftOf(columns, firstColumn, &source) + item; x < right; x += items)
        countDownwards(&source, x, top, bottom, weights,
                       groupCounts + (columnAt(columns, x) - firstColumn) * COLUMN_WORDS);
    barrier(CLK_LOCAL_MEM_FENCE);

    // Counters past the last column are still zero, so nothing is written beyond `counts`.
    for (int index = item; index < LOCAL_COUNTERS; index += items) {
        if (groupCounts[index] != 0)
            atomic_add(&counts[firstColumn * COLUMN_WORDS + index], groupCounts[index]);
    }
}
