// Every variant of the tally and the waveform against the plain reference.

#include "core/variants.h"
#include "support/reference.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

class Counting : public testing::TestWithParam<Variant> {
protected:
    static Tally expectExact(const Image& image, Rect rect, const TallySettings& settings = {})
    {
        Tally tally = GetParam().backend().tally(image, rect, settings);
        EXPECT_TRUE(tally == referenceTally(image.view().cropped(rect), settings))
            << nameOf(image.format()) << ", " << rect.width << " x " << rect.height << " at " << rect.x
            << ", " << rect.y;
        return tally;
    }
};

TEST_P(Counting, MatchesTheReferenceInEveryFormatAtAwkwardWidths)
{
    for (const PixelFormat format : allFormats) {
        for (const Size size :
             {Size{1, 1}, Size{1, 9}, Size{3, 5}, Size{16, 2}, Size{17, 3}, Size{1027, 7}}) {
            const Image image = noiseImage(size, format, size.width);
            expectExact(image, image.bounds());
        }
    }
}

TEST_P(Counting, TakesAnyWeightsAndCanLeaveTheChannelsOut)
{
    for (const PixelFormat format : {rgb8, rgb16}) {
        const Image image = noiseImage({301, 300}, format, 1);
        for (const Weights weights : {Weights::rec601(), Weights{10'000, 0, 0}, Weights{5000, 0, 5000}})
            EXPECT_TRUE(expectExact(image, image.bounds(), {weights, false}).channels.empty());
    }
}

TEST_P(Counting, CountsRegionsAtEveryBorder)
{
    const Image image = sceneImage({101, 43}, rgba8, 2);
    for (const Rect rect : {Rect{0, 0, 1, 1}, Rect{100, 42, 1, 1}, Rect{0, 40, 101, 3}, Rect{67, 0, 34, 43},
                            Rect{1, 1, 99, 41}})
        expectExact(image, rect);
}

TEST_P(Counting, CountsNothingOfATransparentImage)
{
    const Image image =
        drawImage({50, 3}, rgba16, [](Point, int channel) { return channel == 3 ? 0 : 1000; });
    EXPECT_TRUE(expectExact(image, image.bounds()) == Tally::empty(rgba16, {}));
}

TEST_P(Counting, KeepsLowSixteenBitLevelsApart)
{
    const Image image =
        drawImage({99, 10}, rgb16, [](Point point, int) { return point.x % 3 == 0 ? 20 : 0; });
    const Tally tally = expectExact(image, image.bounds());
    EXPECT_EQ(tally.luminance[0], 660U);
    EXPECT_EQ(tally.luminance[20], 330U);
}

TEST_P(Counting, SumsPastThirtyTwoBits)
{
    const Image deep = drawImage({1001, 500}, rgb16, [](Point, int) { return 65'535; });
    EXPECT_EQ(expectExact(deep, deep.bounds()).sums[2], 32'800'267'500U);

    Image white({4201, 4100}, grey8);
    std::fill_n(white.edit().data, white.size().area(), std::byte{255});
    const Tally tally = GetParam().backend().tally(white, white.bounds(), {});
    EXPECT_EQ(tally.sums[0], 4'392'145'500U);
    EXPECT_EQ(tally.luminance[255], 17'224'100U);
}

TEST_P(Counting, WaveformsMatchTheReferenceAtAwkwardWidths)
{
    for (const PixelFormat format : {rgb8, rgba16, greyAlpha8, grey16}) {
        const Image image = noiseImage({1031, 141}, format, 3);
        const std::array<std::pair<Rect, int>, 5> cases{{{{5, 7, 1, 1}, 1},
                                                         {{1, 2, 37, 9}, 1},
                                                         {{3, 0, 1027, 141}, 23},
                                                         {{0, 0, 1031, 3}, 400},
                                                         {{1000, 70, 31, 71}, maximumSide}}};
        for (const auto& [rect, columnWidth] : cases) {
            for (const bool parade : {false, true}) {
                const WaveformSettings settings{Weights::rec601(), parade, columnWidth};
                EXPECT_TRUE(GetParam().backend().waveform(image, rect, settings) ==
                            referenceWaveform(image.view().cropped(rect), settings))
                    << nameOf(format) << ", " << rect.width << " wide in columns of " << columnWidth;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Every, Counting, testing::ValuesIn(tallyVariants()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace satin::test
