#pragma once

// The memory layouts of the tally and waveform kernels.

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// The buffer `counts` holds the sum of each colour as a low and a high word, and from FIRST_COUNT the
// histograms, one after another.
SATIN_CONSTANT(FIRST_COUNT, 8);

SATIN_FUNCTION int lowWordOfSum(int channel)
{
    return 2 * channel;
}

// What the three weights of luminance add up to.
SATIN_CONSTANT(LUMINANCE_SCALE, 10000);

// On a CPU, a work-item's scratch holds the bins of one run of pixels for each histogram, then its tables.
SATIN_CONSTANT(RUN, 256);
// The first bin past the real ones takes the transparent pixels. The rest keep the tables apart in the cache.
SATIN_CONSTANT(SPARE_BINS, 17);

SATIN_FUNCTION int firstTableWord(int histograms)
{
    return histograms * RUN;
}

SATIN_FUNCTION int tableWords(int histograms, int copies, int bins)
{
    return histograms * copies * (bins + SPARE_BINS);
}

// On a GPU, a work-group has 16 KB of local counters, so that several groups fit a compute unit. It also has
// SUM_COPIES copies of each colour's sum.
SATIN_CONSTANT(LOCAL_COUNTERS, 4096);
SATIN_CONSTANT(SUM_COPIES, 16);
SATIN_CONSTANT(SUM_WORDS_PER_COLOUR, 2 * SUM_COPIES);

// A waveform's `counts` holds a histogram of this many levels for each column and plane, column after column.
SATIN_CONSTANT(WAVEFORM_LEVELS, 256);
// On a CPU, each work-item has a cache line behind those, in which it counts its transparent pixels.
SATIN_CONSTANT(DISCARD_WORDS, 32);

// A work-item's scratch has a row of `stride` words that say where each pixel's histograms start, and a row
// of bins for each plane.
SATIN_FUNCTION int waveformScratchWords(int planes, int stride)
{
    return (1 + planes) * stride;
}

// On a GPU, a work-group takes as many columns as its local counters hold.
SATIN_FUNCTION int columnsPerGroup(int planes)
{
    return LOCAL_COUNTERS / (planes * WAVEFORM_LEVELS);
}

SATIN_SHARED_END
