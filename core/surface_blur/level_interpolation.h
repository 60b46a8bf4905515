#pragma once

#include "surface_blur/level_scale.h"

#include <algorithm>
#include <cstdlib>

namespace satin {

/// A window's sums of `LevelScale`'s weights and moments at one level.
struct LevelSums {
    int weight = 0;
    int moment = 0;

    /// From sums in which alpha has multiplied each tap. An opaque window gets the sums of one without alpha.
    static LevelSums overAlpha(std::int64_t weight, std::int64_t moment)
    {
        constexpr std::int64_t offset = std::int64_t{1} << 31;
        return {static_cast<int>((weight + 127) / 255),
                static_cast<int>((moment + 127 + 255 * offset) / 255 - offset)};
    }
};

/// The 16-bit result for `centre` from its window's sums at the levels below and above it, or nothing where
/// that might be more than one 8-bit level off, so that the caller must sum directly.
/// kernels/interpolation.cl is the same, step for step; docs/definitions.md has the proof.
inline std::optional<int> interpolateLevels(const BlurPlan& plan, const LevelScale& scale, int centre,
                                            LevelSums below, LevelSums above)
{
    constexpr int meanBits = LevelScale::meanBits;
    constexpr int shareBits = 10;
    constexpr int safeError = 250;
    const auto ratio = [](std::int64_t numerator, int bits, int denominator) {
        denominator = std::max(denominator, 1);
        return static_cast<int>((numerator * (1 << bits) - (numerator < 0 ? denominator - 1 : 0)) /
                                denominator);
    };

    // Means are counted from the centre.
    const int spacing = 1 << scale.spacingShift;
    const int past = scale.stepsOf(centre) & (spacing - 1);
    const int low =
        ratio(below.moment, LevelScale::momentShift + meanBits, below.weight) - (past << meanBits);
    const int high = ratio(above.moment, LevelScale::momentShift + meanBits, above.weight) +
                     ((spacing - past) << meanBits);
    const auto upper = static_cast<int>((std::int64_t{above.weight} * past) >> scale.spacingShift);
    const int weight =
        upper + static_cast<int>((std::int64_t{below.weight} * (spacing - past)) >> scale.spacingShift);
    const int mean = low + (((high - low) * ratio(upper, shareBits, weight)) >> shareBits);

    // The true mean rises with the centre, so it lies between `low` and `high`, but for their own errors.
    const int unitBits = meanBits + scale.shift;
    const int room = safeError - (std::max(std::abs(mean - low), std::abs(high - mean)) >> unitBits);
    if (std::max(room, 0) * (std::min(below.weight, above.weight) >> 8) < scale.doubt) {
        // Failing that, bound what the taps at the weight's three corners can have added.
        const int levelBits = 8 + scale.shift;
        const int bend = ((((past * (spacing - past)) >> scale.spacingShift) * scale.fall) >> 15) + 6;
        const int lever = scale.reach + 2 * spacing + (std::abs(mean) >> meanBits) + (1 << levelBits);
        const int harm = (bend * lever + (1 << LevelScale::momentShift)) >> levelBits;
        if (std::abs(high - low) > (4 * spacing) << meanBits ||
            std::min(harm + (harm >> 5) + 2, 1 << 15) * plan.taps() > weight)
            return std::nullopt;
    }
    const int change = std::abs(mean) <= scale.stillness ? 0 : (mean + 1 + (1 << (unitBits - 1))) >> unitBits;
    return std::clamp(centre + change, 0, plan.format.maximum());
}

/// The exact sums of `weight * alpha` and of `weight * alpha * value` over a window.
struct WindowSums {
    std::uint64_t weight = 0;
    std::uint64_t moment = 0;
};

/// The same from exact sums, for a caller that has taken its own.
std::optional<int> interpolateLevels(const BlurPlan& plan, int centre, WindowSums below, WindowSums above);

} // namespace satin
