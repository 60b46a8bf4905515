#include "filter/level_interpolation.h"

#include <cmath>

namespace satin {

std::optional<int> interpolateLevels(const BlurPlan& plan, int centre, WindowSums below, WindowSums above)
{
    const LevelScale scale(plan);
    const double factor = scale.peak / static_cast<double>(plan.largestWeight());
    const auto scaled = [&](WindowSums sums, int level) {
        const double weight = factor * static_cast<double>(sums.weight);
        const double firstStep = scale.shift > 0 ? 1 : 0;
        const double moment = std::ldexp(factor * static_cast<double>(sums.moment), scale.shift) +
                              weight * (firstStep - (level << scale.spacingShift));
        return LevelSums{static_cast<int>(std::lround(weight)),
                         static_cast<int>(std::lround(std::ldexp(moment, -LevelScale::momentShift)))};
    };
    const int level = centre >> plan.levelShift;
    return interpolateLevels(plan, scale, centre, scaled(below, level), scaled(above, level + 1));
}

} // namespace satin
