// The level method's terms on a GPU at 8 bits; level_task_gpu.cl lists what is defined here.
//
// With PAIRED, the entering and the leaving tap share their instructions, and moments are about the group's
// first level. Without alpha, that needs the weight's reach plus LANES to fit a signed byte.

#define EMPTY_WEIGHT 0

#if WEIGH_ALPHA
typedef int4 Staged;
#else
typedef int2 Staged;
#endif

INLINE Staged stagedOf(const Job* job, const Task* task, const Fetched* fetched)
{
    const int2 differences = fetched->values - task->firstLevel;
#if PAIRED && WEIGH_ALPHA
    return (Staged)(pairOf(fetched->values.x, fetched->values.y),
                    fetched->alphas.x | (uint)fetched->alphas.y << 24, differences.x, -differences.y);
#elif PAIRED
    const int2 bytes = clamp(differences, (int2)-127, (int2)127);
    return (Staged)(pairOf(fetched->values.x, fetched->values.y), (uchar)bytes.x | (uchar)-bytes.y << 8);
#elif WEIGH_ALPHA
    return (Staged)(fetched->values, fetched->alphas.x, -fetched->alphas.y);
#else
    return fetched->values;
#endif
}

// Takes in the entering tap of one column, and with `slide` lets the leaving one go.
INLINE void update(const Job* job, const Task* task, int lane, Staged staged, bool slide, Weight* weight,
                   Moment* moment)
{
    const int level = task->firstLevel + lane;
#if PAIRED
    const uint weights = pairWeights(job, staged.x, pairOf(level, level), slide ? ~0u : 0xFFFF);
#if WEIGH_ALPHA
    const uint entering = addProducts(0, weights, staged.y), leaving = addHighProducts(0, weights, staged.y);
    *weight += entering - leaving;
    *moment += entering * staged.z + leaving * staged.w;
#else
    *weight = addSignedProducts(*weight, weights, 0xFF01);
    *moment = addSignedProducts(*moment, weights, staged.y);
#endif
#else
    int entering = weightOf(job->peak, job->slope, staged.x, level);
    int leaving = weightOf(slide ? job->peak : 0, job->slope, staged.y, level);
#if WEIGH_ALPHA
    entering *= staged.z;
    leaving *= staged.w;
#else
    leaving = -leaving;
#endif
    *weight += entering + leaving;
    *moment += MOMENT_BITS == 32 ? (uint)entering * staged.x + (uint)leaving * staged.y
                                 : (long)entering * staged.x + (long)leaving * staged.y;
#endif
}

INLINE long2 centred(const Job* job, const Task* task, Sums sums, int lane)
{
    const Weight weight = sums.x;
    const Moment moment = sums.y - (ulong)weight * (PAIRED ? lane : task->firstLevel + lane);
    return (long2)(weight, moment);
}
