#include "surface_blur/step_scale.h"

#include "base/rounding.h"

#include <bit>

namespace satin {
namespace {

constexpr int largestSteps = 32'767;

/// The largest shift at which the reach, and a group of eight levels beside it, fit 16 signed bits.
int shiftFor(const BlurPlan& plan)
{
    const int units = piecesOf(plan.peak, plan.slope) + 1 + (8 << plan.levelShift);
    return static_cast<int>(std::bit_width(static_cast<unsigned>(largestSteps / units))) - 1;
}

/// The most that rounding adds to one tap's `weight * distance`.
std::int64_t tapErrorBound(const StepScale& scale)
{
    const std::int64_t ofProduct = 1 << (kernels::MOMENT_SHIFT - 1);
    // A broad weight is off by less than 3, at a distance from the mean of at most 2^15 steps.
    if (isBroad(&scale))
        return ofProduct + (std::int64_t{3} << 15);
    // Where a step is a whole unit, making a value odd moves both the value and its weight by one.
    return ofProduct + (scale.shift == 0 ? 2 * (scale.reach + (1 << scale.spacingShift)) : 0);
}

} // namespace

int scaledWeightOf(const StepScale& scale, int distance)
{
    return std::max(0, scale.peak - (isBroad(&scale) ? 2 * ((distance * scale.falloff) >> 16) : distance));
}

StepScale stepScaleFor(const BlurPlan& plan)
{
    StepScale scale{};
    scale.shift = shiftFor(plan);
    scale.spacingShift = plan.levelShift + scale.shift;
    if (isBroad(&scale)) {
        scale.reach = piecesOf(plan.peak, 2 * plan.slope);
        // Weights are rounded up to even numbers, so the line through their middle starts at peak + 1.
        scale.peak = std::min(largestSteps - 1, 2 * (scale.reach - 3));
        scale.falloff =
            static_cast<int>(addRounded(0, (std::int64_t{scale.peak + 1} * plan.slope) << 16, plan.peak));
    } else {
        scale.reach = piecesOf(plan.peak << scale.shift, plan.slope);
        scale.peak =
            2 * static_cast<int>(addRounded(0, plan.peak << scale.shift, std::int64_t{2} * plan.slope));
        scale.falloff = 1 << 15;
    }

    // A mean is off by at most tapErrorBound * taps / weight steps, and the bound is kept in 256s of units.
    // Dividing the sums by an opaque alpha rounds them once more, which is as bad as two more taps.
    scale.roundingErrorBound =
        static_cast<int>(((tapErrorBound(scale) * (plan.taps() + 2)) >> (8 + scale.shift)) + 1);

    // In a flat window every tap lies within one spacing of both levels, and only its product is rounded. So
    // the mean is off by at most 2^(MOMENT_SHIFT - 1) / leastWeight steps, plus 3 last bits from dividing.
    const int leastWeight = scaledWeightOf(scale, 1 << scale.spacingShift);
    scale.flatErrorBound = (1 << (kernels::MOMENT_SHIFT - 1 + kernels::MEAN_BITS)) / leastWeight + 3;
    return scale;
}

} // namespace satin
