#include "builtin/direct_sums.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "builtin/vectors.h"

#include <array>
#include <limits>

namespace satin::builtin {
namespace {

int meanOf(std::uint64_t moment, std::uint64_t weight)
{
    return static_cast<int>(addRounded(0, static_cast<std::int64_t>(moment),
                                       std::max<std::int64_t>(1, static_cast<std::int64_t>(weight))));
}

template <typename Lane>
std::int64_t rowsThatFit(const BlurPlan& plan)
{
    return std::numeric_limits<Lane>::max() /
           (std::max(plan.largestMoment(), plan.largestWeight()) * plan.side());
}

/// At 8 bits, where a window's sums fit 32. `Lane` holds the sums of some rows of taps: the narrower, the
/// more to a vector.
template <typename Lane, bool Alpha>
SATIN_VECTORISED void sumNarrowRun(const TileChannel& tile, Point first)
{
    constexpr int count = 32 / sizeof(Lane);
    const BlurPlan plan = tile.plan;
    const std::ptrdiff_t pitch = tile.values.width();
    const std::uint16_t* values = tile.values.row(first.y) + first.x;
    const std::uint16_t* alphas = Alpha ? tile.alphas.row(first.y) + first.x : values;
    const std::uint16_t* centres = values + plan.radius * pitch + plan.radius;
    std::array<Lane, count> rowWeights{};
    std::array<Lane, count> rowMoments{};
    std::array<std::int32_t, directRun> weights{};
    std::array<std::int32_t, directRun> moments{};

    // As many rows as the lanes can sum go at once.
    const auto rowsAtOnce = static_cast<int>(std::min<std::int64_t>(plan.side(), rowsThatFit<Lane>(plan)));
    for (int top = 0; top < plan.side(); top += rowsAtOnce) {
        for (int x = 0; x < directRun; x += count) {
            const auto centre = load<Lane, count>(centres + x);
            Vector<Lane, count> weight{};
            Vector<Lane, count> moment{};
            for (int row = top; row < std::min(plan.side(), top + rowsAtOnce); ++row) {
                for (std::ptrdiff_t at = row * pitch + x, end = at + plan.side(); at < end; ++at) {
                    const auto differences = load<Lane, count>(values + at) - centre;
                    auto taps =
                        weightsOf(differences, static_cast<Lane>(plan.peak), static_cast<Lane>(plan.slope));
                    if constexpr (Alpha)
                        taps *= load<Lane, count>(alphas + at);
                    weight += taps;
                    moment += taps * differences;
                }
            }
            std::memcpy(rowWeights.data(), &weight, sizeof weight);
            std::memcpy(rowMoments.data(), &moment, sizeof moment);
#pragma GCC unroll 1 // Left as a loop, it becomes vector code; unrolled first, it does not.
            for (int lane = 0; lane < count; ++lane) {
                weights[x + lane] += rowWeights[lane];
                moments[x + lane] += rowMoments[lane];
            }
        }
    }

    std::uint16_t* results = tile.results + first.y * tile.size.width + first.x;
    const int width = std::min(directRun, tile.size.width - first.x);
    for (int x = 0; x < width; ++x)
        results[x] =
            static_cast<std::uint16_t>(roundedMean8(centres[x], moments[x], std::max(1, weights[x])));
}

/// For any depth and any setting.
template <bool Alpha>
SATIN_VECTORISED void sumWideRun(const TileChannel& tile, Point first)
{
    const BlurPlan plan = tile.plan;
    const std::uint16_t* centres = tile.values.row(first.y + plan.radius) + first.x + plan.radius;
    std::array<std::uint64_t, directRun> weights{};
    std::array<std::uint64_t, directRun> moments{};
    for (int row = first.y; row < first.y + plan.side(); ++row) {
        for (int column = first.x; column < first.x + plan.side(); ++column) {
            const std::uint16_t* values = tile.values.row(row) + column;
            const std::uint16_t* alphas = Alpha ? tile.alphas.row(row) + column : values;
            for (int x = 0; x < directRun; ++x) {
                const std::uint32_t weight = plan.weightOf(values[x] - centres[x]) * (Alpha ? alphas[x] : 1);
                weights[x] += weight;
                moments[x] += std::uint64_t{weight} * std::uint32_t{values[x]};
            }
        }
    }

    std::uint16_t* results = tile.results + first.y * tile.size.width + first.x;
    for (int x = 0; x < std::min(directRun, tile.size.width - first.x); ++x)
        results[x] = static_cast<std::uint16_t>(meanOf(moments[x], weights[x]));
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
            std::uint32_t weight = plan.weightOf(values[x] - centre);
            if constexpr (Alpha)
                weight *= tile.alphas.row(row)[x];
            weights += weight;
            moments += std::uint64_t{weight} * std::uint32_t{values[x]};
        }
    }
    return meanOf(moments, weights);
}

} // namespace

void sumDirectly(const TileChannel& tile)
{
    const BlurPlan& plan = tile.plan;
    auto sum = plan.weighsAlpha ? sumWideRun<true> : sumWideRun<false>;
    if (plan.format.depth == Depth::Eight && plan.fits32(plan.taps())) {
        sum = plan.weighsAlpha                      ? sumNarrowRun<std::int32_t, true>
              : rowsThatFit<std::int16_t>(plan) > 0 ? sumNarrowRun<std::int16_t, false>
                                                    : sumNarrowRun<std::int32_t, false>;
    }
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
