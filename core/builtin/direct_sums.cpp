#include "builtin/direct_sums.h"

#include "base/rounding.h"
#include "base/vectorised.h"

#include <array>
#include <cmath>

namespace satin::builtin {
namespace {

/// `centre + moment / weight` to nearest with ties to even, for a weight below 2^30. A float's estimate is
/// mended by the exact remainder, which vectorises where an integer division would not.
int roundedMean(int centre, std::int32_t moment, std::int32_t weight)
{
    const auto quotient =
        static_cast<int>(static_cast<float>(moment) / static_cast<float>(weight) + 512.5F) - 512;
    const int rest = 2 * static_cast<int>(static_cast<std::uint32_t>(moment) -
                                          static_cast<std::uint32_t>(quotient) * weight);
    const int mean = centre + quotient;
    return mean + (rest + (mean & 1) > weight ? 1 : 0) - (rest - (mean & 1) < -weight ? 1 : 0);
}

int roundedMean(int centre, std::int64_t moment, std::int64_t weight)
{
    return static_cast<int>(addRounded(centre, moment, weight));
}

/// `Lane` holds one difference or weight, and `Sum` a window's sums: the narrower, the more to a vector.
template <typename Lane, typename Sum, bool Alpha>
SATIN_VECTORISED void sumRun(const TileChannel& tile, Point first)
{
    const BlurPlan& plan = tile.plan;
    const auto peak = static_cast<Lane>(plan.peak);
    const auto slope = static_cast<Lane>(plan.slope);
    const std::uint16_t* centres = tile.values.row(first.y + plan.radius) + first.x + plan.radius;
    std::array<Sum, directRun> weights{};
    std::array<Sum, directRun> moments{};

    const auto addTap = [&](int x, int row, int column, Sum& weightSum, Sum& momentSum) {
        const auto difference = static_cast<Lane>(tile.values.row(row)[column + x] - centres[x]);
        const auto distance = std::max(difference, static_cast<Lane>(-difference));
        const auto weight = std::max(Lane{}, static_cast<Lane>(peak - slope * distance));
        const std::int32_t scaled = Alpha ? weight * tile.alphas.row(row)[column + x] : weight;
        weightSum += scaled;
        momentSum += Sum{scaled} * difference;
    };
    for (int column = first.x; column < first.x + plan.side(); ++column) {
        // The side is odd: one row alone, then two at a time, which halves the traffic to the sums.
        for (int x = 0; x < directRun; ++x)
            addTap(x, first.y, column, weights[x], moments[x]);
        for (int row = first.y + 1; row < first.y + plan.side(); row += 2) {
            for (int x = 0; x < directRun; ++x) {
                addTap(x, row, column, weights[x], moments[x]);
                addTap(x, row + 1, column, weights[x], moments[x]);
            }
        }
    }

    std::uint16_t* results = tile.results + first.y * tile.size.width + first.x;
    const int count = std::min(directRun, tile.size.width - first.x);
    for (int x = 0; x < count; ++x)
        results[x] =
            static_cast<std::uint16_t>(roundedMean(centres[x], moments[x], std::max(Sum{1}, weights[x])));
}

template <bool Alpha>
SATIN_VECTORISED int sumWindow(const TileChannel& tile, Point point)
{
    const BlurPlan plan = tile.plan;
    const int centre = tile.values.row(point.y + plan.radius)[point.x + plan.radius];
    std::uint64_t weights = 0;
    std::uint64_t moments = 0;
    for (int row = point.y; row < point.y + plan.side(); ++row) {
        const std::uint16_t* values = tile.values.row(row);
        for (int x = point.x; x < point.x + plan.side(); ++x) {
            std::uint32_t weight = std::max(0, plan.peak - plan.slope * std::abs(values[x] - centre));
            if constexpr (Alpha)
                weight *= tile.alphas.row(row)[x];
            weights += weight;
            moments += std::uint64_t{weight} * std::uint32_t{values[x]};
        }
    }
    return roundedMean(0, static_cast<std::int64_t>(moments), static_cast<std::int64_t>(weights));
}

} // namespace

void sumDirectly(const TileChannel& tile)
{
    const BlurPlan& plan = tile.plan;
    using std::int16_t, std::int32_t, std::int64_t;
    const bool narrow = plan.format.depth == Depth::Eight && plan.fits32(plan.taps());
    const auto sum =
        narrow ? (plan.weighsAlpha ? sumRun<int16_t, int32_t, true> : sumRun<int16_t, int32_t, false>)
               : (plan.weighsAlpha ? sumRun<int32_t, int64_t, true> : sumRun<int32_t, int64_t, false>);
    for (int y = 0; y < tile.size.height; ++y) {
        for (int x = 0; x < tile.size.width; x += directRun)
            sum(tile, {x, y});
    }
}

int sumOneWindow(const TileChannel& tile, Point point)
{
    return tile.plan.weighsAlpha ? sumWindow<true>(tile, point) : sumWindow<false>(tile, point);
}

} // namespace satin::builtin
