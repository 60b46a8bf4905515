// The level method's arithmetic at 16 bits, in steps. core/surface_blur/level_scale.h explains it, and works
// out the numbers.
//
// The host defines BROAD as 1 where a step is two units.

#define MOMENT_SHIFT 15
#define MEAN_BITS 4

typedef struct {
    int shift;
    int spacingShift;
    int reach;
    int peak;
    int fall;
    int doubt;
    int stillness;
} Scale;

INLINE Scale scaleOf(int8 numbers)
{
    const Scale scale = {numbers.s0, numbers.s1, numbers.s2, numbers.s3, numbers.s4, numbers.s5, numbers.s6};
    return scale;
}

// For one value, or a vector of them.
#define STEPS_OF(scale, value) (BROAD ? (value) >> 1 : (value) << (scale)->shift | 1)
