// Direct sums on a GPU, for any depth and any setting. A work-item takes one colour sample in each of ROWS
// rows, and neighbouring work-items take neighbouring samples, so reads and writes coalesce. Each tap is
// read once for all the windows it lies in, through the device's cache; no local memory limits the radius.
//
// The host defines ROWS as an even number, at most one more than the window is high. It defines WEIGHT_BITS
// and MOMENT_BITS as 32 where a window's weights fit that, and its moment about the centre. With
// WIDEN_COLUMNS only a column's moment does, which still spares each tap the slower multiplication.

#include "kernels/surface_blur/blur_job.clh"

#if WEIGHT_BITS == 32
typedef uint Weight;
#else
typedef ulong Weight;
#endif
#if MOMENT_BITS == 32
typedef uint Moment;
#else
typedef ulong Moment;
#endif

typedef struct {
    int centres[ROWS];
    Weight weights[ROWS];
    Moment moments[ROWS]; // about zero, and wrapping
    long widened[ROWS];   // about the centre, of the columns so far; only with WIDEN_COLUMNS
} Windows;

INLINE long momentOf(const Windows* windows, int row)
{
    const Moment moment = windows->moments[row] - (Moment)windows->weights[row] * (uint)windows->centres[row];
    return MOMENT_BITS == 32 ? (int)moment : (long)moment;
}

// A walk down one column. One that stays `inside` the image's top and bottom need not check each row.
typedef struct {
    global const Sample* pixel;
    int channel;
    int y;
    bool inside;
} Cursor;

// Adds the cursor's sample to the windows from `first` to `last`, and moves down.
INLINE void addTap(const Job* job, Windows* windows, Cursor* cursor, int first, int last)
{
    const uint value = cursor->pixel[cursor->channel];
    const uint alpha = alphaOf(cursor->pixel);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        if (row >= first && row <= last) {
            const uint weight = weightOf(job->peak, job->slope, value, windows->centres[row]) * alpha;
            windows->weights[row] += weight;
            windows->moments[row] += (Moment)weight * value;
        }
    }
    if (cursor->inside || (cursor->y >= 0 && cursor->y < job->source.height - 1))
        cursor->pixel += (uint)job->source.pitch;
    ++cursor->y;
}

INLINE void addColumns(const Job* job, Windows* windows, int2 at, int channel, bool inside)
{
    global const Sample* top = sourceRow(&job->source, at.y - job->radius);
    for (int x = at.x - job->radius; x <= at.x + job->radius; ++x) {
        Cursor cursor = {top + sourceColumn(&job->source, x), channel, at.y - job->radius, inside};
        // The first taps lie in the upper windows only, and the last in the lower ones.
#pragma unroll
        for (int row = 0; row < ROWS - 1; ++row)
            addTap(job, windows, &cursor, 0, row);
#pragma unroll 1
        for (int row = ROWS - 1; row < sideOf(job); row += 2) {
            addTap(job, windows, &cursor, 0, ROWS - 1);
            addTap(job, windows, &cursor, 0, ROWS - 1);
        }
#pragma unroll
        for (int row = 1; row < ROWS; ++row)
            addTap(job, windows, &cursor, row, ROWS - 1);
#pragma unroll
        for (int row = 0; row < ROWS && WIDEN_COLUMNS; ++row)
            windows->widened[row] += (int)(momentOf(windows, row) - windows->widened[row]);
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
        windows.centres[row] = sourceRow(&job.source, at.y + row)[at.x * CHANNELS + channel];
        windows.weights[row] = windows.moments[row] = windows.widened[row] = 0;
    }
    if (at.y >= job.radius && at.y + ROWS + job.radius < job.source.height)
        addColumns(&job, &windows, at, channel, true);
    else
        addColumns(&job, &windows, at, channel, false);

#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        const int centre = windows.centres[row];
        const long moment = WIDEN_COLUMNS ? windows.widened[row] : momentOf(&windows, row);
        if (y + row < job.size.y) {
            storeResult(&job, x, y + row, channel,
                        MOMENT_BITS == 32 && !WIDEN_COLUMNS
                            ? roundedMean32(centre, moment, (int)moment, windows.weights[row])
                            : roundedMean64(centre, moment, windows.weights[row]));
        }
    }
}
