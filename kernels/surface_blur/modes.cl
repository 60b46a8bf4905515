// What the `luma` and `chroma` modes do before and after the blur.
// core/surface_blur/brightness.cpp is the same for the host.

#include "kernels/common/brightness.h"
#include "kernels/common/each_pixel.clh"

// A brightness image is grey, and has alpha if the colours do.
#define GREY_CHANNELS (1 + HAS_ALPHA)

// Moves every colour channel alike, to reach `brightness`. A channel stops at the ends of its range.
INLINE void storeWithBrightness(global const Sample* colour, int brightness, global Sample* target)
{
    // Everything is read before anything is written, so that a loop over pixels vectorises.
    int samples[4];
    SATIN_UNROLL
    for (int channel = 0; channel < CHANNELS; ++channel)
        samples[channel] = colour[channel];
    const int lift = brightness - SATIN_BRIGHTNESS(samples, COLOURS);
    SATIN_UNROLL
    for (int channel = 0; channel < CHANNELS; ++channel)
        target[channel] = (Sample)min(max(samples[channel] + (channel < COLOURS ? lift : 0), 0), MAXIMUM);
}

// Before the blur in `luma`. For a grey image it is a copy.
kernel void takeBrightness(int2 size, IMAGE_PARAMETERS(const Sample, colours), IMAGE_PARAMETERS(Sample, grey))
{
    FOR_OWN_PIXELS(size) {
        global const Sample* from = OWN_PIXEL(colours, CHANNELS);
        global Sample* to = OWN_PIXEL(grey, GREY_CHANNELS);
        to[0] = (Sample)SATIN_BRIGHTNESS(from, COLOURS);
        if (HAS_ALPHA)
            to[GREY_CHANNELS - 1] = from[CHANNELS - 1];
    }
}

// After the blur in `luma`: the source's colours get the blurred brightness.
kernel void replaceBrightness(int2 size, IMAGE_PARAMETERS(const Sample, colours),
                              IMAGE_PARAMETERS(const Sample, grey), IMAGE_PARAMETERS(Sample, target))
{
    FOR_OWN_PIXELS(size)
        storeWithBrightness(OWN_PIXEL(colours, CHANNELS), *OWN_PIXEL(grey, GREY_CHANNELS),
                            OWN_PIXEL(target, CHANNELS));
}

// After the blur in `chroma`: the blurred colours get the source's brightness back, in place.
kernel void restoreBrightness(int2 size, IMAGE_PARAMETERS(const Sample, source),
                              IMAGE_PARAMETERS(Sample, blurred))
{
    FOR_OWN_PIXELS(size) {
        global const Sample* original = OWN_PIXEL(source, CHANNELS);
        global Sample* pixel = OWN_PIXEL(blurred, CHANNELS);
        storeWithBrightness(pixel, SATIN_BRIGHTNESS(original, COLOURS), pixel);
    }
}
