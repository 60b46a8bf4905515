// Direct sums on a GPU, for any depth and any setting. A work-item takes one colour sample in each of ROWS
// rows, and neighbouring work-items take neighbouring samples, so reads and writes coalesce. Each tap is
// read once for all the windows it lies in, through the device's cache; no local memory limits the radius.
//
// The host defines WIDE as 1 unless a window's moment, times the slope, fits 32 bits.

#define ROWS 4 // at most one more than the smallest window is high

#if WIDE
typedef ulong Sum;
#else
typedef uint Sum;
#endif

typedef struct {
    int centres[ROWS]; // times the slope, as the moments are
    Sum weights[ROWS];
    Sum moments[ROWS];
} Windows;

// Adds the sample of one pixel to the windows from `first` to `last`.
INLINE void addTap(const Job* job, Windows* windows, global const Sample* pixel, int channel, int first,
                   int last)
{
    const uint value = pixel[channel] * job->slope;
    const uint alpha = alphaOf(pixel);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        if (row >= first && row <= last) {
            const uint weight = weightOf(job->peak, value, windows->centres[row]) * alpha;
            windows->weights[row] += weight;
            windows->moments[row] += (Sum)weight * value;
        }
    }
}

kernel void blurDirect(JOB_PARAMETERS)
{
    const Job job = JOB;
    const int x = (uint)get_global_id(0) / COLOURS;
    const int channel = (uint)get_global_id(0) % COLOURS;
    const int y = get_global_id(1) * ROWS;
    if (x >= job.size.x || y >= job.size.y)
        return;
    const int2 at = job.origin + (int2)(x, y);

    Windows windows;
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        windows.centres[row] = sourceRow(&job.source, at.y + row)[at.x * CHANNELS + channel] * job.slope;
        windows.weights[row] = windows.moments[row] = 0;
    }

    // The first rows of taps lie in the upper windows only, and the last in the lower ones.
#define ADD_ROW(dy, first, last)                                                                             \
    {                                                                                                        \
        global const Sample* taps = sourceRow(&job.source, at.y + (dy));                                     \
        for (int dx = -job.radius; dx <= job.radius; ++dx)                                                   \
            addTap(&job, &windows, taps + sourceColumn(&job.source, at.x + dx), channel, first, last);       \
    }
#pragma unroll
    for (int row = 0; row < ROWS - 1; ++row) {
        ADD_ROW(row - job.radius, 0, row)
        ADD_ROW(row + job.radius + 1, row + 1, ROWS - 1)
    }
    for (int dy = ROWS - 1 - job.radius; dy <= job.radius; ++dy)
        ADD_ROW(dy, 0, ROWS - 1)

    const int slopeShift = job.slope >> 1;
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        const int centre = windows.centres[row] >> slopeShift;
        const Sum moment = windows.moments[row] - windows.centres[row] * windows.weights[row];
        if (y + row < job.size.y) {
            storeResult(&job, x, y + row, channel,
                        WIDE ? roundedMean64(centre, (long)moment >> slopeShift, windows.weights[row])
                             : roundedMean32(centre, (int)moment >> slopeShift, windows.weights[row]));
        }
    }
}
