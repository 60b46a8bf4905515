#pragma once

// The host's side of kernels/surface_blur/step_scale.h, the fixed-point scale of the level method at 16 bits.
// Distances are in its steps. Any thread.

#include "kernels/surface_blur/step_scale.h"
#include "surface_blur/blur_plan.h"

namespace satin {

using kernels::StepScale;

/// The finest scale that a 16-bit plan allows, with its error bounds.
StepScale stepScaleFor(const BlurPlan& plan);

/// A tap's weight at a distance from a level. `Steps` is an int, or a vector of them.
template <typename Steps>
Steps scaledWeightOf(const StepScale& scale, Steps distance)
{
    const Steps magnitude = distance < 0 ? -distance : distance;
    // A group's last levels may lie beyond every value. They are never read, but must not overflow.
    const Steps weight =
        isBroad(&scale) ? scale.peak - 2 * (((magnitude < 32'768 ? magnitude : 32'768) * scale.falloff) >> 16)
                        : scale.peak - magnitude;
    return weight > 0 ? weight : 0;
}

template <typename Steps>
Steps scaledMomentOf(Steps weight, Steps distance)
{
    return (weight * distance + (1 << (kernels::MOMENT_SHIFT - 1))) >> kernels::MOMENT_SHIFT;
}

} // namespace satin
