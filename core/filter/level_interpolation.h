#pragma once

#include "filter/blur_plan.h"

#include <algorithm>
#include <cstdlib>

namespace satin {

/// The sums of `weight * alpha` and of `weight * alpha * value` over a window.
struct WindowSums {
    std::uint64_t weight = 0;
    std::uint64_t moment = 0;
};

/// The 16-bit result for `centre` from its window's sums at the levels below and above it, or nothing where
/// that might be more than one 8-bit level off, so that the caller must sum directly.
/// kernels/interpolation.cl is the same, step for step; docs/definitions.md has the proof.
///
/// Every step depends on ratios of the sums alone, so a constant alpha changes nothing.
inline std::optional<int> interpolateLevels(const BlurPlan& plan, int centre, WindowSums below,
                                            WindowSums above)
{
    constexpr int meanBits = 4;
    constexpr int shareBits = 10;
    constexpr int safeError = 250;
    constexpr int widestGap = 768;

    const int spacing = 1 << plan.levelShift;
    const int past = centre & (spacing - 1);
    const auto low = static_cast<int>((below.moment << meanBits) / below.weight);
    const auto high = static_cast<int>((above.moment << meanBits) / above.weight);
    if (high - low > std::min(widestGap, 6 * spacing) << meanBits)
        return std::nullopt;

    const std::uint64_t weight = (spacing - past) * below.weight + past * above.weight;
    const auto share = static_cast<int>(((past * above.weight) << shareBits) / weight);
    const int mean = low + (((high - low) * share) >> shareBits);

    // The true mean rises with the centre, so it lies between `low` and `high`.
    if (std::max(mean - low, high - mean) > safeError << meanBits) {
        // Failing that, bound what the taps at the weight's three corners can have added.
        const int drift =
            std::max(std::abs((low >> meanBits) - centre), std::abs((high >> meanBits) - centre));
        const std::uint64_t lever = plan.peak + plan.slope * (2 * spacing + drift + 1);
        const std::uint64_t taps = plan.taps() * (plan.weighsAlpha ? 255 : 1);
        if (taps * past * (spacing - past) * lever > safeError * weight)
            return std::nullopt;
    }
    return (mean + (1 << (meanBits - 1))) >> meanBits;
}

} // namespace satin
