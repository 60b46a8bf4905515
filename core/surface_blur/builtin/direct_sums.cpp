#include "surface_blur/builtin/direct_sums.h"

#include "base/rounding.h"
#include "base/vectorised.h"
#include "surface_blur/builtin/wide_sums.h"

#include <array>
#include <limits>

namespace satin::builtin {
namespace {

/// How many of a window's rows can be summed in a `Lane` without overflow.
template <typename Lane>
std::int64_t rowsThatFit(const BlurPlan& plan)
{
    return std::numeric_limits<Lane>::max() /
           (std::max(plan.largestMoment(), plan.largestWeight()) * plan.side());
}

/// Blurs one run of pixels at 8 bits, where a window's sums fit 32 bits. A `Lane` holds one pixel's sums over
/// some rows of taps. The narrower it is, the more pixels a vector takes.
template <typename Lane, bool Alpha>
void sumNarrowRun(const TileChannel& tile, Point first)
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

/// Adds `taps` vectors of taps from `at`, each `step` after the last.
template <bool Alpha>
void addTaps(WideSums<Alpha>& sums, const TileChannel& tile, std::ptrdiff_t at, int taps, std::ptrdiff_t step,
             Lanes centres)
{
    const std::uint16_t* values = tile.values.row(0);
    const std::uint16_t* alphas = Alpha ? tile.alphas.row(0) : values;
    const BlurPlan plan = tile.plan;
    for (; taps > 0; taps -= WideSums<Alpha>::mostTaps) {
        const int run = std::min(taps, WideSums<Alpha>::mostTaps);
        sums.makeRoom(run);
        for (const std::ptrdiff_t end = at + run * step; at != end; at += step) {
            const Lanes differences = loadLanes(values + at) - centres;
            const Lanes weights = weightsOf(differences, plan.peak, plan.slope);
            sums.add(Alpha ? weights * loadLanes(alphas + at) : weights, differences);
        }
    }
}

/// Blurs one run of pixels, at any depth and any setting.
template <bool Alpha>
void sumWideRun(const TileChannel& tile, Point first)
{
    const BlurPlan plan = tile.plan;
    const std::ptrdiff_t pitch = tile.values.width();
    const int width = std::min(directRun, tile.size.width - first.x);
    const std::uint16_t* centres = tile.values.row(first.y + plan.radius) + first.x + plan.radius;
    // The windows that are summed directly are small, or of 8 bits, so doubles hold their sums.
    std::array<double, directRun> weights; // NOLINT(*-member-init): filled as far as they are read
    std::array<double, directRun> moments; // NOLINT(*-member-init)
    for (int x = 0; x < width; x += lanes) {
        WideSums<Alpha> sums;
        for (int row = first.y; row < first.y + plan.side(); ++row)
            addTaps(sums, tile, row * pitch + first.x + x, plan.side(), 1, loadLanes(centres + x));
        sums.carry();
        const auto weight = sums.template weights<double>();
        const auto moment = sums.template moments<double>();
        std::memcpy(&weights[x], &weight, sizeof weight);
        std::memcpy(&moments[x], &moment, sizeof moment);
    }

    std::uint16_t* results = tile.results + first.y * tile.size.width + first.x;
    for (int x = 0; x < width; ++x) {
        results[x] = static_cast<std::uint16_t>(
            Alpha ? addRounded(centres[x], static_cast<std::int64_t>(moments[x]),
                               static_cast<std::int64_t>(std::max(1.0, weights[x])))
                  : roundedMean8(centres[x], moments[x], weights[x]));
    }
}

/// Blurs one pixel. A vector holds eight taps of one row. What is left of the row goes tap by tap.
template <bool Alpha>
int sumWindow(const TileChannel& tile, Point point)
{
    const BlurPlan plan = tile.plan;
    const std::ptrdiff_t pitch = tile.values.width();
    const int centre = tile.values.row(point.y + plan.radius)[point.x + plan.radius];
    WideSums<Alpha> sums;
    std::int64_t weight = 0;
    std::int64_t moment = 0;
    for (int y = point.y; y < point.y + plan.side(); ++y) {
        addTaps(sums, tile, y * pitch + point.x, plan.side() / lanes, lanes, Lanes{} + centre);
        for (int x = point.x + plan.side() / lanes * lanes; x < point.x + plan.side(); ++x) {
            const int difference = tile.values.row(y)[x] - centre;
            const std::int64_t tap = plan.weightOf(difference) * (Alpha ? tile.alphas.row(y)[x] : 1);
            weight += tap;
            moment += tap * difference;
        }
    }
    sums.carry();

    const auto weights = sums.template weights<std::int64_t>();
    const auto moments = sums.template moments<std::int64_t>();
    for (int lane = 0; lane < lanes; ++lane) {
        weight += weights[lane];
        moment += moments[lane];
    }
    return static_cast<int>(addRounded(centre, moment, std::max<std::int64_t>(1, weight)));
}

} // namespace

void sumDirectly(const TileChannel& tile)
{
    const BlurPlan& plan = tile.plan;
    auto sum = plan.weighsAlpha ? vectorised<sumWideRun<true>> : vectorised<sumWideRun<false>>;
    if (plan.format.depth == Depth::Eight && plan.fits32(plan.taps())) {
        sum = plan.weighsAlpha                      ? vectorised<sumNarrowRun<std::int32_t, true>>
              : rowsThatFit<std::int16_t>(plan) > 0 ? vectorised<sumNarrowRun<std::int16_t, false>>
                                                    : vectorised<sumNarrowRun<std::int32_t, false>>;
    }
    for (int y = 0; y < tile.size.height; ++y) {
        for (int x = 0; x < tile.size.width; x += directRun)
            sum(tile, {x, y});
    }
}

int sumOneWindow(const TileChannel& tile, Point point)
{
    return tile.plan.weighsAlpha ? vectorised<sumWindow<true>>(tile, point)
                                 : vectorised<sumWindow<false>>(tile, point);
}

} // namespace satin::builtin
