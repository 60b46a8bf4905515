// What every blur kernel shares: its parameters, the weight and the rounding. docs/definitions.md is the
// rule.
//
// The host defines WEIGH_ALPHA as 0 for images without transparency, whether or not they have the channel.
// A "moment" is a sum of weight times value, or of weight times the difference from some base value.

// Blur the source's rectangle at `origin` into the target, whose first pixel is the rectangle's first.
typedef struct {
    Source source;
    global Sample* target;
    int targetPitch;
    int2 origin;
    int2 size;
    int radius;
    int peak;
    int slope; // 1, 2 or 4
    int levelShift;
} Job;

#define JOB_PARAMETERS                                                                                       \
    SOURCE_PARAMETERS, global Sample *targetBuffer, ulong targetOffset, int targetPitch, int4 rect, int4 plan
#define JOB                                                                                                  \
    {                                                                                                        \
        SOURCE, targetBuffer + targetOffset, targetPitch, rect.xy, rect.zw, plan.x, plan.y, plan.z, plan.w   \
    }

INLINE int sideOf(const Job* job)
{
    return 2 * job->radius + 1;
}

INLINE global Sample* targetPixel(const Job* job, int x, int y)
{
    return job->target + (long)y * job->targetPitch + x * CHANNELS;
}

// The weight, for values that have both been multiplied by the slope.
INLINE int weightOf(int peak, int scaledValue, int scaledCentre)
{
    return max(peak - (int)abs(scaledValue - scaledCentre), 0);
}

// What a pixel's weights are multiplied by: 0 to 255 at either depth.
INLINE int alphaOf(global const Sample* pixel)
{
    return !WEIGH_ALPHA ? 1 : DEPTH == 8 ? pixel[CHANNELS - 1] : (pixel[CHANNELS - 1] + 256) / 257;
}

// Writes one result. Alpha, and the colour of a fully transparent pixel, stay as they are in the source.
INLINE void storeResult(const Job* job, int x, int y, int channel, int result)
{
    global Sample* to = targetPixel(job, x, y);
    if (HAS_ALPHA) {
        global const Sample* from =
            sourceRow(&job->source, job->origin.y + y) + (job->origin.x + x) * CHANNELS;
        if (channel == 0)
            to[CHANNELS - 1] = WEIGH_ALPHA ? from[CHANNELS - 1] : MAXIMUM;
        if (WEIGH_ALPHA && from[CHANNELS - 1] == 0)
            result = from[channel];
    }
    to[channel] = result;
}

// `base + moment / weight`, to nearest with ties to even. A float's quotient is within one of the answer on
// any device, and the exact remainder settles it, so no device's rounding shows and no integer is divided.
// The 32-bit form needs a weight below 2^30. A weight of zero, under a transparent pixel, gives no fault.
INLINE int roundedMean32(int base, int moment, int weight)
{
    const int quotient = (int)((float)moment / (float)max(weight, 1) + 65536.5f) - 65536;
    const int twiceRest = 2 * (int)((uint)moment - (uint)quotient * weight);
    const int mean = base + quotient;
    return mean + (twiceRest + (mean & 1) > weight) - (twiceRest - (mean & 1) < -weight);
}

INLINE int roundedMean64(int base, long moment, long weight)
{
    const int quotient = (int)((float)moment / (float)max(weight, 1L) + 65536.5f) - 65536;
    const long twiceRest = 2 * (moment - quotient * weight);
    const int mean = base + quotient;
    return mean + (twiceRest + (mean & 1) > weight) - (twiceRest - (mean & 1) < -weight);
}
