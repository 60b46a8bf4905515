#pragma once

#include "filter/level_scale.h"
#include "kernels/surface_blur/interpolation.h"

#include <algorithm>
#include <cstdlib>

namespace satin {

/// A window's sums of `LevelScale`'s weights and moments at one level.
struct LevelSums {
    int weight = 0;
    int moment = 0;

    /// From sums in which alpha has multiplied each tap.
    static LevelSums overAlpha(std::int64_t weight, std::int64_t moment)
    {
        return {kernels::withoutAlpha(weight), kernels::withoutAlpha(moment)};
    }
};

/// `kernels::interpolatedResult`, or nothing where the caller must sum directly.
inline std::optional<int> interpolateLevels(const BlurPlan& plan, const LevelScale& scale, int centre,
                                            LevelSums below, LevelSums above)
{
    const StepScale steps = scale.stepScale();
    const int result = kernels::interpolatedResult(&steps, plan.taps(), centre, {below.weight, below.moment},
                                                   {above.weight, above.moment});
    return result == kernels::NEEDS_FALLBACK ? std::nullopt : std::optional(result);
}

/// The exact sums of `weight * alpha` and of `weight * alpha * value` over a window.
struct WindowSums {
    std::uint64_t weight = 0;
    std::uint64_t moment = 0;
};

/// The same from exact sums, for a caller that has taken its own.
std::optional<int> interpolateLevels(const BlurPlan& plan, int centre, WindowSums below, WindowSums above);

} // namespace satin
