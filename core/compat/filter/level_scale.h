#pragma once

#include "filter/blur_plan.h"
#include "surface_blur/step_scale.h"

namespace satin {

/// `StepScale` under its former names.
struct LevelScale {
    static constexpr int momentShift = kernels::MOMENT_SHIFT;
    static constexpr int meanBits = kernels::MEAN_BITS;

    explicit LevelScale(const BlurPlan& plan);

    int shift;
    int spacingShift;
    int reach;
    int peak;
    int fall;
    int doubt;
    int stillness;

    StepScale stepScale() const { return {shift, spacingShift, reach, peak, fall, doubt, stillness}; }

    bool broad() const { return shift < 0; }

    int stepsOf(int value) const
    {
        const StepScale scale = stepScale();
        return kernels::stepsOf(&scale, value);
    }

    template <typename Steps>
    Steps weightOf(Steps distance) const
    {
        return scaledWeightOf(stepScale(), distance);
    }

    template <typename Steps>
    static Steps momentOf(Steps weight, Steps distance)
    {
        return scaledMomentOf(weight, distance);
    }
};

inline LevelScale::LevelScale(const BlurPlan& plan)
{
    const StepScale scale = stepScaleFor(plan);
    shift = scale.shift;
    spacingShift = scale.spacingShift;
    reach = scale.reach;
    peak = scale.peak;
    fall = scale.falloff;
    doubt = scale.roundingErrorBound;
    stillness = scale.flatErrorBound;
}

} // namespace satin
