#include "filter/blur_plan.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace satin {
namespace {

constexpr int widestSpacing = 256;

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
        // At least 16 levels lie within the weight's reach, which keeps interpolation errors near one unit.
        // In a large window a direct sum costs so much that closer levels, which need fewer, are the cheaper.
        const int spacing = std::min(radius > 40 ? widestSpacing / 2 : widestSpacing, peak / slope / 16);
        levelShift = bitsOf(spacing) - 1;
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
    // The level method's cost grows with the number of levels. This lies between a CPU's and a GPU's
    // break-even.
    const int breakEvenTaps = 200 + 200 * (widestSpacing >> levelShift);
    return taps() < breakEvenTaps ? Method::Direct : Method::Levels;
}

} // namespace satin
