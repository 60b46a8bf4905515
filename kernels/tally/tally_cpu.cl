// The tally on a CPU. One work-item a core takes an even share of the rows and counts into tables of its
// own in `scratch`, which it adds to `counts` at the end. Vectors find the bins of a run of pixels, and a
// scalar loop counts them. Neighbouring pixels count in different COPIES of a histogram, so that in a flat
// image one increment does not wait for the last.

#include "kernels/tally/tally.clh"
#include "kernels/tally/vectors_cpu.clh"

#define TABLE (BINS + SPARE_BINS)

// Notes the bins of eight pixels, and adds them to `sums`.
INLINE void findBins(uint8 red, uint8 green, uint8 blue, uint8 alpha, uint4 weights, uint8* sums,
                     global uint* bins)
{
    const uint8 hidden = HAS_ALPHA ? as_uint8(alpha == 0) : 0;
    const uint8 copies = ((uint8)(0, 1, 2, 3, 4, 5, 6, 7) % COPIES) * TABLE;
    const uint8 values[4] = {LUMINANCE(weights, red, green, blue), red, green, blue};
#pragma unroll
    for (int histogram = 0; histogram < HISTOGRAMS; ++histogram) {
        const uint8 bin = (values[histogram] & ~hidden) | (hidden & BINS);
        store_uint8(bin + copies + histogram * COPIES * TABLE, bins + histogram * RUN);
    }
#pragma unroll
    for (int channel = 0; channel < COLOURS; ++channel)
        sums[channel] += values[1 + channel] & ~hidden;
}

// Counts a row's first `width` pixels: a multiple of 16, with at least one more pixel after them.
INLINE void countVectors(global const Sample* row, int width, uint4 weights, ulong* sums, global uint* bins,
                         global uint* tables)
{
    // A lane sums an eighth of a row: at most 12,500 * 65,535.
    uint8 rowSums[COLOURS] = {0};
    for (int first = 0; first < width; first += RUN) {
        const int count = min(RUN, width - first);
        for (int x = 0; x < count; x += 16) {
            global const Sample* pixels = row + (first + x) * CHANNELS;
            const Sample16 red = channelOf16(pixels), green = channelOf16(pixels + 1 % COLOURS);
            const Sample16 blue = channelOf16(pixels + 2 % COLOURS),
                           alpha = channelOf16(pixels + CHANNELS - 1);
            findBins(convert_uint8(red.lo), convert_uint8(green.lo), convert_uint8(blue.lo),
                     convert_uint8(alpha.lo), weights, rowSums, bins + x);
            findBins(convert_uint8(red.hi), convert_uint8(green.hi), convert_uint8(blue.hi),
                     convert_uint8(alpha.hi), weights, rowSums, bins + x + 8);
        }
        for (global const uint *next = bins, *end = bins + count; next < end; next += 8) {
#pragma unroll
            for (int index = 0; index < 8 * HISTOGRAMS; ++index) {
                const int pixel = index / HISTOGRAMS, histogram = index % HISTOGRAMS;
                ++tables[next[histogram * RUN + pixel]];
            }
        }
    }
#pragma unroll
    for (int channel = 0; channel < COLOURS; ++channel) {
        const ulong4 four = evenLanes(rowSums[channel]) + oddLanes(rowSums[channel]);
        sums[channel] += four.x + four.y + four.z + four.w;
    }
}

INLINE void countPixel(global const Sample* pixel, uint4 weights, ulong* sums, global uint* tables)
{
    if (HAS_ALPHA && pixel[CHANNELS - 1] == 0)
        return;
    ++tables[LUMINANCE(weights, pixel[0], pixel[1 % COLOURS], pixel[2 % COLOURS])];
    for (int channel = 0; channel < COLOURS; ++channel) {
        sums[channel] += pixel[channel];
        if (HISTOGRAMS > 1)
            ++tables[(1 + channel) * COPIES * TABLE + pixel[channel]];
    }
}

CPU_KERNEL tally(SOURCE_PARAMETERS, uint4 weights, global uint* counts, global uint* scratch,
                 int wordsPerItem)
{
    const Source source = SOURCE;
    const long item = get_global_id(0), items = get_global_size(0);
    global uint* bins = scratch + item * wordsPerItem;
    global uint* tables = bins + firstTableWord(HISTOGRAMS);
    for (int index = 0; index < tableWords(HISTOGRAMS, COPIES, BINS); ++index)
        tables[index] = 0;

    ulong sums[COLOURS] = {0};
    const int vectorWidth = (source.width - 1) & ~15;
    for (int y = source.height * item / items; y < source.height * (item + 1) / items; ++y) {
        global const Sample* row = sourceRow(&source, y);
        countVectors(row, vectorWidth, weights, sums, bins, tables);
        for (int x = vectorWidth; x < source.width; ++x)
            countPixel(row + x * CHANNELS, weights, sums, tables);
    }

    for (int channel = 0; channel < COLOURS; ++channel)
        ADD_WIDE(counts + lowWordOfSum(channel), sums[channel]);
    for (int histogram = 0; histogram < HISTOGRAMS; ++histogram) {
        for (int bin = 0; bin < BINS; ++bin) {
            uint count = 0;
            for (int copy = 0; copy < COPIES; ++copy)
                count += tables[(histogram * COPIES + copy) * TABLE + bin];
            if (count != 0)
                atomic_add(&counts[FIRST_COUNT + histogram * BINS + bin], count);
        }
    }
}
