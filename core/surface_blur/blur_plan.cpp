#include "surface_blur/blur_plan.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace satin {
namespace {

int bitsOf(std::int64_t value)
{
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value)));
}

} // namespace

BlurPlan::BlurPlan(BlurSettings settings, PixelFormat pixelFormat, bool anyTransparency)
    : format(pixelFormat), weighsAlpha(anyTransparency && pixelFormat.hasAlpha()), radius(settings.radius)
{
    const int fullPeak = settings.thresholdTenths * format.unitsPerLevel();
    const int factor = std::gcd(fullPeak, 4);
    peak = fullPeak / factor;
    slope = 4 / factor;
    if (format.depth == Depth::Sixteen) {
        // Interpolation's usual error is proportional to spacing^2 / reach, and stays near one unit if the
        // spacing is the largest power of two within sqrt(64 / 7 * reach). Beyond the widest spacing, too
        // many results would need the exact fallback.
        constexpr int widestShift = 9;
        levelShift = std::min(widestShift, (bitsOf(std::int64_t{peak} * 64 / (7 * slope)) - 1) / 2);
    }
}

std::int64_t BlurPlan::largestWeight() const
{
    return std::int64_t{peak} * (weighsAlpha ? 255 : 1);
}

std::int64_t BlurPlan::largestMoment() const
{
    const auto moment = [this](std::int64_t distance) {
        distance = std::min<std::int64_t>(distance, format.maximum());
        return distance * (peak - slope * distance);
    };
    // The moment is a parabola in the distance, with its top at half the reach.
    const int halfReach = peak / (2 * slope);
    return std::max(moment(halfReach), moment(halfReach + 1)) * (weighsAlpha ? 255 : 1);
}

bool BlurPlan::fits32(int count) const
{
    return bitsOf(largestMoment() * count) <= 31 && bitsOf(largestWeight() * count) <= 30;
}

std::optional<BlurMethod> BlurPlan::requiredMethod() const
{
    if (format.depth == Depth::Eight)
        return std::nullopt;
    // The two methods take the same time at a radius that differs between a CPU and a GPU, and these radii
    // lie between the two. Closer levels make the level method slower.
    const int largestDirectRadius = levelShift >= 8 ? 16 - levelShift : 10 + 3 * (7 - levelShift);
    return radius <= largestDirectRadius ? BlurMethod::Direct : BlurMethod::Levels;
}

} // namespace satin
