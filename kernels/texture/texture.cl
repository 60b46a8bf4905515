// Texture, in three kernels that take each pixel by itself. core/texture/host_texture.cpp is the same for the
// host.
//
// The first two write `means`: the kept rows, packed tightly, with an int for each sample. The host defines
// WEIGHS_ALPHA as 1 for a picture with transparency, and then a pixel's last int is its mean alpha.

#include "kernels/common/each_pixel.clh"
#include "kernels/texture/texture.h"

#if WEIGHS_ALPHA
typedef long Sum;
#else
typedef int Sum;
#endif

#define MEAN_CHANNELS (COLOURS + WEIGHS_ALPHA)

INLINE size_t meanIndex(int x, int row, int width)
{
    return ((size_t)row * width + x) * MEAN_CHANNELS;
}

INLINE void storeMeans(const Sum* sums, int weight, global int* to)
{
    // In the other order, PoCL 6's compiler aborts on a grey picture.
    if (WEIGHS_ALPHA)
        to[MEAN_CHANNELS - 1] = meanAlpha(weight);
    for (int channel = 0; channel < COLOURS; ++channel)
        to[channel] = WEIGHS_ALPHA ? weightedMean(sums[channel], weight) : opaqueMean((int)sums[channel]);
}

// Both images are `size.x` wide and `height` high. The first row of `means` is their row `top`.
kernel void blurColumns(int2 size, int top, int height, IMAGE_PARAMETERS(const Sample, input),
                        IMAGE_PARAMETERS(const Sample, smoothed), constant int* weights,
                        TextureArguments texture, global int* means)
{
    FOR_OWN_PIXELS(size) {
        const int row = get_global_id(1);
        global const Sample* inputColumn = inputBuffer + inputOffset + x * CHANNELS;
        global const Sample* smoothedColumn = smoothedBuffer + smoothedOffset + x * CHANNELS;

        Sum sums[COLOURS] = {0};
        int total = 0;
        for (int tap = -texture.reach; tap <= texture.reach; ++tap) {
            const long y = clamp(top + (row << texture.rowShift) + tap, 0, height - 1);
            global const Sample* before = inputColumn + y * inputPitch;
            global const Sample* after = smoothedColumn + y * smoothedPitch;
            const int weight = weights[abs(tap)] * (WEIGHS_ALPHA ? before[CHANNELS - 1] : 1);
            for (int channel = 0; channel < COLOURS; ++channel)
                sums[channel] += (Sum)weight * scaledChange(before[channel], after[channel], DEPTH);
            total += weight;
        }
        storeMeans(sums, total, means + meanIndex(x, row, size.x));
    }
}

// `columns` is `width` wide. The first column of `means` is its column `left`.
kernel void blurRows(int2 size, int left, int width, global const int* columns, constant int* weights,
                     TextureArguments texture, global int* means)
{
    FOR_OWN_PIXELS(size) {
        const int row = get_global_id(1);

        Sum sums[COLOURS] = {0};
        int total = 0;
        for (int tap = -texture.reach; tap <= texture.reach; ++tap) {
            global const int* from = columns + meanIndex(clamp(left + x + tap, 0, width - 1), row, width);
            const int weight = weights[abs(tap)] * (WEIGHS_ALPHA ? from[MEAN_CHANNELS - 1] : 1);
            for (int channel = 0; channel < COLOURS; ++channel)
                sums[channel] += (Sum)weight * from[channel];
            total += weight;
        }
        storeMeans(sums, total, means + meanIndex(x, row, size.x));
    }
}

// The images' first row lies `firstOffset` rows under the first row of `means`.
kernel void restoreTexture(int2 size, int firstOffset, IMAGE_PARAMETERS(const Sample, input),
                           IMAGE_PARAMETERS(const Sample, smoothed), global const int* means,
                           TextureArguments texture, IMAGE_PARAMETERS(Sample, target))
{
    FOR_OWN_PIXELS(size) {
        const int y = firstOffset + get_global_id(1);
        const int row = y >> texture.rowShift;
        const int offset = y - (row << texture.rowShift);
        global const int* above = means + meanIndex(x, row, size.x);
        global const int* below = means + meanIndex(x, row + min(offset, 1), size.x);
        global const Sample* before = OWN_PIXEL(input, CHANNELS);
        global const Sample* after = OWN_PIXEL(smoothed, CHANNELS);
        global Sample* to = OWN_PIXEL(target, CHANNELS);

        const bool isVisible = !WEIGHS_ALPHA || before[CHANNELS - 1] != 0;
        for (int channel = 0; channel < COLOURS; ++channel) {
            const int textured = texturedSample(texture, before[channel], after[channel], above[channel],
                                                below[channel], offset, DEPTH);
            to[channel] = isVisible ? (Sample)textured : before[channel];
        }
        if (HAS_ALPHA)
            to[CHANNELS - 1] = before[CHANNELS - 1];
    }
}
