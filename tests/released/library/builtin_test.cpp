// The released headers of builtin/.

#include "pictures.h"

#include <builtin/builtin_backend.h>
#include <builtin/counting.h>
#include <builtin/direct_sums.h>
#include <builtin/level_sums.h>
#include <builtin/level_terms.h>
#include <builtin/plane.h>
#include <builtin/vectors.h>
#include <builtin/wide_sums.h>

#include <gtest/gtest.h>

namespace released {
namespace {

using namespace satin;
using namespace satin::builtin;

/// The result for a window that holds `centre` and `other` equally often, through one of the forms of
/// level_terms.h.
template <bool Alpha, typename Levels>
std::optional<int> meanOfTwo(const Levels& levels, int centre, int other, int times = 1)
{
    const int level = levels.levelOf(centre);
    const int group = level / Levels::levelsPerGroup;
    typename Levels::Group sums{};
    const typename Levels::End before = Levels::endOf(sums, level % Levels::levelsPerGroup);
    for (int tap = 0; tap < 2 * times; ++tap)
        sums.add(levels.template termOf<Alpha>(group, tap < times ? centre : other, 255));
    return levels.mean(centre, before, Levels::endOf(sums, level % Levels::levelsPerGroup));
}

TEST(Builtin, BlursByEitherMethodAndCounts)
{
    const Image source = card();
    for (const Method method : {Method::Direct, Method::Levels}) {
        BuiltinBackend backend(method);
        Image result(source.size(), rgb8);
        backend.prepare(rgb8);
        backend.blur(source, source.bounds(), {cardRadius, cardThreshold}, result);
        EXPECT_EQ(digestOf(result), blurredCard);
        EXPECT_EQ(backend.device(), BuiltinBackend::info());
        EXPECT_EQ(backend.tally(source, source.bounds(), {}), countPixels(source.view(), {}));
    }
    EXPECT_EQ(BuiltinBackend::info().id, "builtin");
}

TEST(Builtin, SumsOneChannelOfATile)
{
    const Image source = card(grey8);
    const BlurPlan plan({cardRadius, cardThreshold}, grey8, false);
    Rect reach = source.bounds().grown(cardRadius);
    reach.width += std::max(directRun, levelStrip);
    Plane values;
    values.load(source.view(), reach, 0);
    EXPECT_EQ(values.width(), reach.width);
    EXPECT_EQ(values.row(0)[0], 40);

    std::vector<std::uint16_t> direct(source.size().area());
    std::vector<std::uint16_t> byLevel(direct.size());
    std::vector<std::uint64_t> scratch;
    TileChannel tile{
        .plan = plan, .size = source.size(), .values = values, .alphas = values, .results = direct.data()};
    sumDirectly(tile);
    tile.results = byLevel.data();
    sumByLevel(tile, scratch);
    EXPECT_EQ(hashOf(std::string(direct.begin(), direct.end())), blurredGreyCard);
    EXPECT_EQ(byLevel, direct);
    EXPECT_EQ(sumOneWindow(tile, {5, 1}), direct[24 + 5]);
}

TEST(Builtin, EachFormOfLevelsGivesAWindowsMean)
{
    const BlurPlan plan({1, 150}, grey8, false);
    EXPECT_EQ(meanOfTwo<false>(PackedLevels(plan, plan.packing().value_or(Packing{})), 100, 110), 104);
    EXPECT_EQ(meanOfTwo<true>(WideLevels(plan), 100, 110), 104);

    // The definition gives 26,787, and interpolation may be one 8-bit level off.
    const BlurPlan deep({20, 150}, grey16, false);
    EXPECT_NEAR(meanOfTwo<false>(ScaledLevels<false>(deep), 25'700, 28'270, 840).value_or(0), 26'787, 257);
    EXPECT_NEAR(meanOfTwo<true>(ScaledLevels<true>(deep), 25'700, 28'270, 840).value_or(0), 26'787, 257);
}

TEST(Builtin, VectorsHoldEightLanes)
{
    static_assert(lanes == 8 && sizeof(Vector<std::uint16_t, 4>) == 8);
    const std::array<std::uint16_t, lanes> samples{1, 2, 3, 4, 5, 6, 7, 60'000};
    EXPECT_EQ((load<std::int32_t, lanes>(samples.data())[7]), 60'000);
    const Lanes weights = weightsOf(loadLanes(samples.data()), 75, 2);
    EXPECT_EQ((std::array{weights[0], weights[7]}), (std::array{73, 0}));
    EXPECT_EQ(roundedMean8(101, 1, 2), 102);
    const Sums<4> terms = widened(weights, laneNumbers);
    EXPECT_EQ(terms.word(lanes + 3), 3U);
    EXPECT_EQ(terms.parts[0][1], 71U);

    WideSums<false> sums;
    for (int tap = 0; tap <= WideSums<false>::mostTaps; ++tap) {
        sums.makeRoom(1);
        sums.add(laneNumbers * 100'000, laneNumbers * -1000);
    }
    sums.carry();
    EXPECT_EQ(sums.weights<double>()[7], (WideSums<false>::mostTaps + 1) * 7e5);
    EXPECT_EQ(sums.moments<double>()[7], (WideSums<false>::mostTaps + 1) * -49e8);
}

} // namespace
} // namespace released
