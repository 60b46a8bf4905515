#include "surface_blur/level_scale.h"

#include "base/rounding.h"

#include <bit>

namespace satin {
namespace {

constexpr int largestSteps = 32'767;

/// The finest scale at which a reach, and eight levels beside it, fit 16 signed bits.
int shiftFor(const BlurPlan& plan)
{
    const int span = piecesOf(plan.peak, plan.slope) + 1 + (8 << plan.levelShift);
    return static_cast<int>(std::bit_width(static_cast<unsigned>(largestSteps / span))) - 1;
}

} // namespace

LevelScale::LevelScale(const BlurPlan& plan)
    : shift(shiftFor(plan)), spacingShift(plan.levelShift + shift),
      reach(broad() ? piecesOf(plan.peak, 2 * plan.slope) : piecesOf(plan.peak << shift, plan.slope))
{
    // What rounding can add to the moment of one tap, before its low bits go.
    std::int64_t slack = 1 << (momentShift - 1);
    if (broad()) {
        // Weights come in twos, each rounded up: the line through their middle starts one above the peak.
        peak = std::min(largestSteps - 1, 2 * (reach - 3));
        fall = static_cast<int>(addRounded(0, std::int64_t{peak + 1} * plan.slope << 16, plan.peak));
        // Such a weight is off by under 3, at a distance from the mean of at most the values' range.
        slack += std::int64_t{3} << 15;
    } else {
        peak = 2 * static_cast<int>(addRounded(0, plan.peak << shift, std::int64_t{2} * plan.slope));
        fall = 1 << 15;
        // Without a spare bit, making a value odd moves it, and its weight, by one.
        slack += shift == 0 ? 2 * (reach + (1 << spacingShift)) : 0;
    }
    // Dividing the sums by an opaque alpha rounds them once more, which is as bad as two more taps.
    doubt = static_cast<int>(((slack * (plan.taps() + 2)) >> (8 + shift)) + 1);
    const int leastFlatWeight = weightOf(1 << spacingShift);
    stillness = (1 << (momentShift - 1 + meanBits)) / leastFlatWeight + 3;
}

} // namespace satin
