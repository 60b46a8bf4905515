// What every blur kernel shares: its parameters, and the weight and rounding of docs/definitions.md.
//
// The host defines WEIGH_ALPHA as 0 for images without transparency, whether or not they have the channel,
// and NVIDIA_PTX as 1 where NVIDIA's own instructions may be used.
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

// The values and the peak lie from 0 to 2^24.
INLINE int weightOf(int peak, int slope, int value, int centre)
{
#if NVIDIA_PTX
    // The bits of such integers are floats that count in the same way, far below one. Floats go at twice the
    // rate, and get their absolute value and their stop at zero for nothing.
    float weight;
    asm("{ .reg .f32 d; sub.f32 d, %3, %4; abs.f32 d, d; fma.rn.sat.f32 %0, d, %2, %1; }"
        : "=f"(weight)
        : "f"(as_float(peak)), "f"((float)-slope), "f"(as_float(value)), "f"(as_float(centre)));
    return as_int(weight);
#else
    return max(peak - slope * (int)abs(value - centre), 0);
#endif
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

// Within a few units of the last place.
INLINE float reciprocalOf(float number)
{
#if NVIDIA_PTX
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(number));
    return number;
#else
    return 1 / number;
#endif
}

// Within one of `numerator / denominator`, on any device. Adding 1.5 * 2^23 rounds it into the low bits.
INLINE int roughQuotient(float numerator, float denominator)
{
    return as_int(numerator * reciprocalOf(denominator) + 0x1.8p23f) - as_int(0x1.8p23f);
}

// `base + moment / weight`, to nearest with ties to even. The exact remainder settles a rough quotient, so no
// device's rounding shows and no integer is divided. The weight is below 2^30, and given an `estimate`, the
// moment need only be right in its low 32 bits. A weight of zero, under a transparent pixel, gives no fault.
INLINE int roundedMean32(int base, uint moment, float estimate, int weight)
{
    const uint quotient = roughQuotient(estimate, weight);
    const int twiceRest = 2 * (moment - quotient * weight);
    const int mean = base + quotient;
    return mean + (twiceRest + (mean & 1) > weight) - (twiceRest - (mean & 1) < -weight);
}

INLINE int roundedMean64(int base, long moment, long weight)
{
    const int quotient = roughQuotient(moment, weight);
    const long twiceRest = 2 * (moment - quotient * weight);
    const int mean = base + quotient;
    return mean + (twiceRest + (mean & 1) > weight) - (twiceRest - (mean & 1) < -weight);
}
