// The waveform on a CPU. One work-item a core takes an even share of the columns, so it counts straight
// into `counts`, with no atomics. Vectors find the bins of its part of a row, and a scalar loop counts them.
// That loop walks STREAMS distant parts of the row at once, so that in a flat image one increment does not
// wait for the last.

#include "kernels/tally/vectors_cpu.clh"
#include "kernels/tally/waveform.clh"

#define STREAMS 8

typedef struct {
    // For each pixel, the first word of its column in `counts`.
    global uint* columnStarts;
    // For each plane and pixel, the word that counts it. The planes are `stride` words apart.
    global uint* bins;
    int stride;
    // The word that counts transparent pixels.
    uint discard;
} Row;

INLINE void findBins(const Row* row, int x, uint8 red, uint8 green, uint8 blue, uint8 alpha, uint4 weights)
{
    const uint8 hidden = HAS_ALPHA ? as_uint8(alpha == 0) : 0;
    const uint8 starts = load_uint8(row->columnStarts + x);
#pragma unroll
    for (int plane = 0; plane < PLANES; ++plane) {
        const uint8 bin = starts + plane * WAVEFORM_LEVELS + WAVEFORM_LEVEL(plane, weights, red, green, blue);
        store_uint8((bin & ~hidden) | (hidden & row->discard), row->bins + plane * row->stride + x);
    }
}

// Counts the first `width` pixels: a multiple of 16, with at least one more pixel after them.
INLINE void countVectors(const Row* row, global const Sample* pixels, int width, uint4 weights,
                         global uint* counts)
{
    for (int x = 0; x < width; x += 16, pixels += 16 * CHANNELS) {
        const Sample16 red = channelOf16(pixels), green = channelOf16(pixels + 1 % COLOURS);
        const Sample16 blue = channelOf16(pixels + 2 % COLOURS), alpha = channelOf16(pixels + CHANNELS - 1);
        findBins(row, x, convert_uint8(red.lo), convert_uint8(green.lo), convert_uint8(blue.lo),
                 convert_uint8(alpha.lo), weights);
        findBins(row, x + 8, convert_uint8(red.hi), convert_uint8(green.hi), convert_uint8(blue.hi),
                 convert_uint8(alpha.hi), weights);
    }
    const long length = width / STREAMS;
    for (int plane = 0; plane < PLANES; ++plane) {
        global const uint* next = row->bins + plane * row->stride;
        for (global const uint* end = next + length; next < end; ++next) {
#pragma unroll
            for (int stream = 0; stream < STREAMS; ++stream)
                ++counts[next[stream * length]];
        }
    }
}

INLINE void countPixel(global const Sample* pixel, uint4 weights, global uint* histograms)
{
    if (HAS_ALPHA && pixel[CHANNELS - 1] == 0)
        return;
    const uint red = pixel[0], green = pixel[1 % COLOURS], blue = pixel[2 % COLOURS];
    for (int plane = 0; plane < PLANES; ++plane)
        ++histograms[plane * WAVEFORM_LEVELS + WAVEFORM_LEVEL(plane, weights, red, green, blue)];
}

CPU_KERNEL waveform(SOURCE_PARAMETERS, uint4 weights, int columnCount, int columnWidth, int overhang,
                    global uint* counts, global uint* scratch, int stride)
{
    const Source source = SOURCE;
    const Columns columns = {columnCount, columnWidth, overhang};
    const int item = get_global_id(0), items = get_global_size(0);
    const int left = leftOf(columns, columns.count * item / items, &source);
    const int width = leftOf(columns, columns.count * (item + 1) / items, &source) - left;

    scratch += (long)item * waveformScratchWords(PLANES, stride);
    const Row row = {scratch, scratch + stride, stride, columns.count * COLUMN_WORDS + item * DISCARD_WORDS};
    for (int x = 0; x < width; ++x)
        row.columnStarts[x] = columnAt(columns, left + x) * COLUMN_WORDS;

    const int vectorWidth = (width - 1) & ~15;
    for (int y = 0; y < source.height; ++y) {
        global const Sample* pixels = sourceRow(&source, y) + left * CHANNELS;
        countVectors(&row, pixels, vectorWidth, weights, counts);
        for (int x = vectorWidth; x < width; ++x)
            countPixel(pixels + x * CHANNELS, weights, counts + row.columnStarts[x]);
    }
}
