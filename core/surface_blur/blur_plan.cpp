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
        // Interpolation's usual error goes with the spacing's square over the reach; this keeps it near one
        // unit. Beyond the widest spacing, too few results could be shown to be safe.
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
    const int summit = peak / (2 * slope);
    return std::max(moment(summit), moment(summit + 1)) * (weighsAlpha ? 255 : 1);
}

bool BlurPlan::fits32(int count) const
{
    return bitsOf(largestMoment() * count) <= 31 && bitsOf(largestWeight() * count) <= 30;
}

std::optional<Packing> BlurPlan::packing() const
{
    const Packing packing{bitsOf(largestWeight() * taps()),
                          std::max(0, bitsOf(largestMoment() * taps()) - 31)};
    const bool fits = format.depth == Depth::Eight && packing.weightBits <= 30 &&
                      packing.weightBits + packing.coarseBits <= 32 &&
                      (packing.coarseBits == 0 || (4 << packing.coarseBits) <= peak);
    return fits ? std::optional(packing) : std::nullopt;
}

std::optional<Method> BlurPlan::requiredMethod() const
{
    if (format.depth == Depth::Eight)
        return std::nullopt;
    // These lie between a CPU's and a GPU's break-even. Closer levels cost more.
    const int largestDirectRadius = levelShift >= 8 ? 16 - levelShift : 10 + 3 * (7 - levelShift);
    return radius <= largestDirectRadius ? Method::Direct : Method::Levels;
}

} // namespace satin
