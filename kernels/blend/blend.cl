// A layer's blend, in place on the operation's result. It is bound by memory.

#include "kernels/blend/blend.h"
#include "kernels/common/brightness.h"
#include "kernels/common/each_pixel.clh"

kernel void blendPixels(int2 size, IMAGE_PARAMETERS(const Sample, input), IMAGE_PARAMETERS(Sample, filtered),
                        IMAGE_PARAMETERS(const ushort, mask), BlendArguments blend)
{
    FOR_OWN_PIXELS(size) {
        global const Sample* from = OWN_PIXEL(input, CHANNELS);
        global Sample* to = OWN_PIXEL(filtered, CHANNELS);

        const int mask = blend.white == 1 ? 1 : *OWN_PIXEL(mask, 1);
        const long numerator = blendNumerator(blend, mask, SATIN_BRIGHTNESS(from, COLOURS));
        const long denominator = blendDenominator(blend);
        const float roughShare = (float)numerator / (float)denominator;
        for (int channel = 0; channel < COLOURS; ++channel)
            to[channel] = (Sample)blendSample(from[channel], to[channel], numerator, denominator, roughShare);
    }
}
