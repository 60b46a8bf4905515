#include "surface_blur/byte_plan.h"

#include <limits>

namespace satin {
namespace {

/// Beyond this, the level method is the faster on detailed photographs.
constexpr int largestDirectRadius = 7;

/// Higher bands make the tables cheaper, and leave more of a window's rows to direct sums.
int bandRowsFor(int radius)
{
    return radius <= 20 ? kernels::MOST_BAND_ROWS : radius <= 40 ? 4 : 3;
}

} // namespace

std::optional<kernels::ByteArguments> byteArgumentsFor(const BlurPlan& plan, std::optional<BlurMethod> method)
{
    // A difference saturates at the largest signed byte, so that must be out of reach.
    if (plan.format.depth != Depth::Eight || plan.weighsAlpha ||
        plan.peak > std::numeric_limits<std::uint8_t>::max() ||
        plan.weightOf(std::numeric_limits<std::int8_t>::max()) > 0)
        return std::nullopt;
    // At least four, since a moment is then at most 64 * 127.
    const auto tapsPerSum = static_cast<int>(std::numeric_limits<std::int16_t>::max() /
                                             std::max(plan.largestMoment(), plan.largestWeight()));
    const BlurMethod fastest = plan.radius <= largestDirectRadius ? BlurMethod::Direct : BlurMethod::Levels;
    const bool byLevel = method.value_or(fastest) == BlurMethod::Levels;
    return kernels::ByteArguments{.radius = plan.radius,
                                  .peak = plan.peak,
                                  .slope = plan.slope,
                                  .pairsPerSum = tapsPerSum / 2,
                                  .bandRows = byLevel ? std::min(bandRowsFor(plan.radius), tapsPerSum) : 0};
}

int byteArraysSizeFor(const kernels::ByteArguments& arguments, Size tileSize)
{
    return arguments.bandRows > 0 ? bandArraysFor(arguments, tileSize.width, tileSize.height).end : 0;
}

} // namespace satin
