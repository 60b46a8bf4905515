// The level method's terms on a GPU at 16 bits, in the steps of level_scale.cl; level_task_gpu.cl lists what
// is defined here. Each moment is about its own level.

#if !BROAD && !WEIGH_ALPHA

// Floats take a third fewer instructions here, and give the same sums. Counted in 2^-15, every step and
// weight is exact. So is every float from 256 to 512, and its bits count them: a column's weights are summed
// there, and a product is rounded by adding it to one.
#define STEP 0x1p-15f
#define EMPTY_WEIGHT as_uint(256.0f)
#define ROUNDER 384.0f

typedef float2 Staged;

INLINE Staged stagedOf(const Job* job, const Task* task, const Fetched* fetched)
{
    return convert_float2(STEPS_OF(&task->scale, fetched->values) -
                          (task->firstLevel << task->scale.spacingShift)) *
           STEP;
}

INLINE float weightAt(float peak, float distance)
{
#if NVIDIA_PTX
    float weight;
    asm("sub.sat.f32 %0, %1, %2;" : "=f"(weight) : "f"(peak), "f"(fabs(distance)));
    return weight;
#else
    return clamp(peak - fabs(distance), 0.0f, 1.0f);
#endif
}

// Takes in the entering tap of one column, and with `slide` lets the leaving one go.
INLINE void update(const Job* job, const Task* task, int lane, Staged staged, bool slide, Weight* weight,
                   Moment* moment)
{
    const float2 distances = staged - (lane << task->scale.spacingShift) * STEP;
    const float peak = task->scale.peak * STEP;
    const float entering = weightAt(peak, distances.x), leaving = weightAt(slide ? peak : 0, distances.y);
    *weight = as_uint(as_float(*weight) + (entering - leaving));
    *moment += as_uint(fma(entering, distances.x, ROUNDER)) - as_uint(fma(leaving, distances.y, ROUNDER));
}

#else

#define EMPTY_WEIGHT 0

#if WEIGH_ALPHA
typedef int4 Staged;
#else
typedef int2 Staged;
#endif

INLINE Staged stagedOf(const Job* job, const Task* task, const Fetched* fetched)
{
    const int2 steps = STEPS_OF(&task->scale, fetched->values);
#if WEIGH_ALPHA
    return (Staged)(steps, fetched->alphas.x, -fetched->alphas.y);
#else
    return steps;
#endif
}

// A tap's weight and moment. A BROAD weight is even, and is summed as its half.
INLINE int2 termOf(const Scale* scale, int peak, int steps, int level)
{
    const int distance = steps - level;
    const int weight = BROAD ? max(peak / 2 - (int)((abs(distance) * scale->fall) >> 16), 0)
                             : weightOf(peak, 1, steps, level);
    const int shift = MOMENT_SHIFT - BROAD;
    return (int2)(weight, (weight * distance + (1 << (shift - 1))) >> shift);
}

INLINE void update(const Job* job, const Task* task, int lane, Staged staged, bool slide, Weight* weight,
                   Moment* moment)
{
    const Scale* scale = &task->scale;
    const int level = (task->firstLevel + lane) << scale->spacingShift;
    const int2 entering = termOf(scale, scale->peak, staged.x, level);
    const int2 leaving = termOf(scale, slide ? scale->peak : 0, staged.y, level);
#if WEIGH_ALPHA
    const int2 change = entering * staged.z + leaving * staged.w;
#else
    const int2 change = entering - leaving;
#endif
    *weight += change.x;
    *moment += change.y;
}

#endif

// For a whole window, whose columns each began with EMPTY_WEIGHT.
INLINE long2 centred(const Job* job, const Task* task, Sums sums, int lane)
{
    sums.x = (sums.x - sideOf(job) * (uint)EMPTY_WEIGHT) << BROAD;
    return WEIGH_ALPHA ? (long2)(overAlpha(sums.x), overAlpha(sums.y)) : (long2)((int)sums.x, (int)sums.y);
}
