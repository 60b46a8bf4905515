// Direct sums on a GPU, for any depth and any setting. A work-item takes one colour sample in each of ROWS
// rows, and neighbouring work-items take neighbouring samples, so reads and writes coalesce. Each tap is
// read once for all the windows it lies in, through the device's cache; no local memory limits the radius.
//
// The host defines ROWS as an even number, at most one more than the window is high. It defines WIDEN_COLUMNS
// as 1 where only one column's moment about the centre fits MOMENT_BITS, and not the whole window's. Each
// column is then added to a 64-bit sum, which still spares each tap the slower 64-bit multiplication.

#include "kernels/surface_blur/blur.clh"
#include "kernels/surface_blur/sum_types_gpu.clh"

#define WINDOW_FITS_32 (MOMENT_BITS == 32 && !WIDEN_COLUMNS)

// The windows of a work-item's ROWS samples.
typedef struct {
    int centres[ROWS];
    Weight weights[ROWS];
    WrappingMoment moments[ROWS]; // about zero, and wrapping
    long widened[ROWS];           // about the centre, of the columns so far; only with WIDEN_COLUMNS
} Windows;

// The moment about the centre. It is small, so the wrapping cancels out.
INLINE long momentOf(const Windows* windows, int row)
{
    const WrappingMoment moment =
        windows->moments[row] - (WrappingMoment)windows->weights[row] * (uint)windows->centres[row];
    return (Moment)moment;
}

// A walk down one column. One that stays `inside` the image's top and bottom need not check each row.
typedef struct {
    global const Sample* pixel;
    int channel;
    int y;
    bool inside;
} Cursor;

// Adds the cursor's sample to the windows from `first` to `last`, and moves down.
INLINE void addTap(const Blur* blur, Windows* windows, Cursor* cursor, int first, int last)
{
    const uint value = cursor->pixel[cursor->channel];
    const uint alpha = alphaOf(cursor->pixel);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        if (row >= first && row <= last) {
            const uint weight = weightOf(blur->peak, blur->slope, value, windows->centres[row]) * alpha;
            windows->weights[row] += weight;
            windows->moments[row] += (WrappingMoment)weight * value;
        }
    }
    if (cursor->inside || (cursor->y >= 0 && cursor->y < blur->source.height - 1))
        cursor->pixel += (uint)blur->source.pitch;
    ++cursor->y;
}

INLINE void addColumns(const Blur* blur, Windows* windows, int2 at, int channel, bool inside)
{
    global const Sample* top = sourceRow(&blur->source, at.y - blur->radius);
    for (int x = at.x - blur->radius; x <= at.x + blur->radius; ++x) {
        Cursor cursor = {top + sourceColumn(&blur->source, x), channel, at.y - blur->radius, inside};
        // The first taps lie in the upper windows only, and the last in the lower ones.
#pragma unroll
        for (int row = 0; row < ROWS - 1; ++row)
            addTap(blur, windows, &cursor, 0, row);
#pragma unroll 1
        for (int row = ROWS - 1; row < sideOf(blur); row += 2) {
            addTap(blur, windows, &cursor, 0, ROWS - 1);
            addTap(blur, windows, &cursor, 0, ROWS - 1);
        }
#pragma unroll
        for (int row = 1; row < ROWS; ++row)
            addTap(blur, windows, &cursor, row, ROWS - 1);
#if WIDEN_COLUMNS
            // The low 32 bits of the difference are this column's moment.
#pragma unroll
        for (int row = 0; row < ROWS; ++row)
            windows->widened[row] += (int)(momentOf(windows, row) - windows->widened[row]);
#endif
    }
}

kernel void blurDirect(BLUR_PARAMETERS)
{
    const Blur blur = BLUR;
    const int x = (uint)get_global_id(0) / COLOURS;
    const int channel = (uint)get_global_id(0) % COLOURS;
    const int y = get_global_id(1) * ROWS;
    if (x >= blur.size.x || y >= blur.size.y)
        return;
    const int2 at = blur.origin + (int2)(x, y);

    Windows windows;
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        windows.centres[row] = sourceRow(&blur.source, at.y + row)[at.x * CHANNELS + channel];
        windows.weights[row] = windows.moments[row] = windows.widened[row] = 0;
    }
    if (at.y >= blur.radius && at.y + ROWS + blur.radius < blur.source.height)
        addColumns(&blur, &windows, at, channel, true);
    else
        addColumns(&blur, &windows, at, channel, false);

#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        const int centre = windows.centres[row];
        const long moment = WIDEN_COLUMNS ? windows.widened[row] : momentOf(&windows, row);
        if (y + row < blur.size.y) {
            storeResult(&blur, x, y + row, channel,
                        WINDOW_FITS_32 ? roundedMean32(centre, moment, (int)moment, windows.weights[row])
                                       : roundedMean64(centre, moment, windows.weights[row]));
        }
    }
}
