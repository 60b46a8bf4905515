#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "measure/area.h"
#include "measure/statistics.h"
#include "noise/noise_curves.h"
#include "statistics/comparison.h"
#include "statistics/noise.h"
#include "support/reference.h"
#include "support/test_images.h"

#include <cmath>
#include <random>

namespace satin::test {
namespace {

Statistics measured(const Image& image, const StatisticsSettings& settings = {})
{
    BuiltinBackend backend;
    return measure(backend, image, settings).value();
}

Image withNoise(double deviation, PixelFormat format)
{
    std::mt19937 random(1);
    std::normal_distribution<double> noise;
    return drawImage({300, 200}, format, [&](Point point, int) {
        const double level = 70 + point.x * 0.2 + (point.y / 40 % 2) * 50 + deviation * noise(random);
        return std::clamp(static_cast<int>(std::lround(level * format.unitsPerLevel())), 0, format.maximum());
    });
}

TEST(Statistics, OfARampAreThoseWorkedByHand)
{
    const Figures figures =
        measured(drawImage({200, 1}, grey8, [](Point point, int) { return point.x; })).figures.value();
    EXPECT_EQ(figures.mean, 99.5);
    EXPECT_DOUBLE_EQ(figures.stddev, std::sqrt((200.0 * 200 - 1) / 12));
    EXPECT_DOUBLE_EQ(figures.entropy, std::log2(200));
    EXPECT_THAT((std::array{figures.min, figures.p1, figures.p5, figures.median, figures.p95, figures.p99,
                            figures.max}),
                testing::ElementsAre(0, 1, 9, 99, 189, 197, 199));
    EXPECT_EQ(figures.clippedBlack, 0.005);
    EXPECT_EQ(figures.clippedWhite, 0);
    EXPECT_FALSE(figures.linearMean || figures.noise);
}

TEST(Statistics, ShowAChannelThatIsClippedAlone)
{
    for (const PixelFormat format : {rgb8, rgba16}) {
        const Image image = drawImage({10, 3}, format, [&](Point point, int channel) {
            if (channel == 0 && point.x == 0)
                return format.maximum();
            return channel == 2 && point.x > 7 ? 0 : format.maximum() - 1;
        });
        const Figures figures = measured(image).figures.value();
        EXPECT_EQ(figures.clippedWhite, 0);
        EXPECT_THAT(figures.clippedHigh, testing::ElementsAre(0.1, 0, 0));
        EXPECT_THAT(figures.clippedLow, testing::ElementsAre(0, 0, 0.2));
    }
}

TEST(Statistics, InsideAMaskAreThoseOfThePixelsWhereItIsHalfWhite)
{
    const Rect inside{130, 3, 37, 140};
    const Mask mask(
        drawImage({201, 150}, grey16, [&](Point point, int) {
            return inside.contains({point.x, point.y, 1, 1}) || point == Point{2, 1} ? 32'768 : 32'767;
        }).view());
    for (const PixelFormat format : allFormats) {
        const Image image = noiseImage({201, 150}, format, 4);
        const Area area(image, Rect{1, 2, 199, 148}, mask);
        EXPECT_EQ(area.rect(), inside);
        EXPECT_TRUE(measured(area.pixels(), {.region = area.rect()}).tally ==
                    referenceTally(image.view().cropped(inside), {}));

        Tally expected = referenceTally(image.view().cropped(inside), {});
        expected += referenceTally(image.view().cropped({2, 1, 1, 1}), {});
        const Area wider(image, {}, mask);
        EXPECT_TRUE(measured(wider.pixels(), {.region = wider.rect()}).tally == expected);

        const Area outside(image, Rect{5, 5, 9, 9}, mask);
        EXPECT_TRUE(outside.isMaskedOut() && !area.isMaskedOut());
        EXPECT_EQ(measured(outside.pixels(), {.region = outside.rect()}).pixels, 0U);
    }
    const Image small({5, 5}, rgb8);
    EXPECT_ERROR(Area(small, {}, mask), "201 x 150");
}

TEST(Statistics, AWaveformInSeveralBandsCountsEveryRowOnce)
{
    BuiltinBackend backend;
    const Image image = noiseImage({3001, 3000}, grey8, 1);
    const Rect region{1, 1, 2999, 2998};
    const WaveformSettings settings{.columnWidth = 500};
    EXPECT_TRUE(measureWaveform(backend, image, region, settings) ==
                referenceWaveform(image.view().cropped(region), settings));
}

TEST(NoiseCurves, FollowNoiseThatGrowsWithBrightness)
{
    const auto deviationAt = [](double level) { return 2 + level / 40; };
    std::mt19937 random(1);
    std::normal_distribution<double> noise;
    for (const PixelFormat format : {grey8, rgb16}) {
        const Image image = drawImage({900, 700}, format, [&](Point point, int) {
            const double level = 30 + point.x * 0.2;
            return static_cast<int>(
                std::lround((level + deviationAt(level) * noise(random)) * format.unitsPerLevel()));
        });
        const auto points =
            noiseByBrightness(measured(image).figures.value().noiseProfile.value(), format.colourCount());
        ASSERT_GT(points.size(), 5U);
        EXPECT_LT(points.front().place, 50);
        EXPECT_GT(points.back().place, 185);
        for (const auto [brightness, deviation] : points)
            EXPECT_NEAR(deviation / deviationAt(brightness), 1, 0.15) << brightness;
    }
}

TEST(NoiseCurves, GiveWhiteNoiseAFlatSpectrumAtItsDeviation)
{
    const NoiseProfile profile = measured(withNoise(8, rgb8)).figures.value().noiseProfile.value();
    for (const NoiseKind kind : {NoiseKind::Luminance, NoiseKind::Colour}) {
        const auto points = noiseSpectrum(profile, 3, kind);
        EXPECT_EQ(points.back().place, 0.5);
        for (const auto [frequency, deviation] : points)
            EXPECT_NEAR(deviation, 8, 1) << frequency;
    }
}

TEST(Statistics, TheMeanIsExactWhereTheHistogramRounds)
{
    const Image red = drawImage({1, 1}, rgb8, [](Point, int channel) { return channel == 0 ? 255 : 0; });
    const Figures figures = measured(red, {.linear = true}).figures.value();
    EXPECT_EQ(figures.mean, 54.213);
    EXPECT_EQ(figures.median, 54);
    EXPECT_EQ(figures.entropy, 0);
    EXPECT_THAT(figures.channelMeans, testing::ElementsAre(255, 0, 0));
    EXPECT_DOUBLE_EQ(figures.linearMean.value(), 0.2126);
    EXPECT_EQ(measured(red, {Weights::rec601()}).figures.value().mean, 76.245);
}

TEST(Statistics, TheLinearMeanUndoesTheSrgbCurve)
{
    const Image grey =
        drawImage({2, 1}, grey16, [](Point point, int) { return (point.x == 0 ? 128 : 5) * 257; });
    EXPECT_NEAR(measured(grey, {.linear = true}).figures.value().linearMean.value(),
                (0.2158605 + 0.0015176) / 2, 1e-7);
}

TEST(Statistics, AreAbsentWithNoVisiblePixel)
{
    const Statistics statistics = measured(Image({5, 5}, rgba8));
    EXPECT_EQ(statistics.pixels, 0U);
    EXPECT_FALSE(statistics.figures);
}

TEST(Statistics, TakeOnlyARegionInsideTheImage)
{
    const Image image = drawImage({10, 10}, grey8, [](Point point, int) { return point.x + 10 * point.y; });
    EXPECT_EQ(measured(image, {.region = Rect{8, 9, 2, 1}}).figures.value().mean, 98.5);
    for (const Rect region :
         {Rect{8, 9, 3, 1}, Rect{-1, 0, 2, 2}, Rect{0, 0, 0, 1}, Rect{5, 5, 2'147'483'647, 1}})
        EXPECT_ERROR(measured(image, {.region = region}), "not inside the picture, which is 10 x 10");
}

TEST(Statistics, GiveNothingWhenCancelled)
{
    BuiltinBackend backend;
    std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(measure(backend, Image({5, 5}, rgb8), {}, {stop.get_token()}));
}

TEST(Noise, IsMeasuredThroughSlopesAndEdges)
{
    for (const double deviation : {2.0, 5.0, 15.0}) {
        EXPECT_NEAR(estimateNoise(withNoise(deviation, rgb8).view()).value(), deviation, deviation * 0.05);
        EXPECT_NEAR(estimateNoise(withNoise(deviation, grey16).view()).value() / 257, deviation,
                    deviation * 0.05);
    }
    const Image specks = drawImage(
        {60, 60}, grey8, [](Point point, int) { return point.x % 6 == 2 && point.y % 6 == 2 ? 101 : 100; });
    EXPECT_THAT(estimateNoise(specks.view()).value(), testing::AllOf(testing::Gt(0.0), testing::Lt(0.2)));
    EXPECT_EQ(estimateNoise(Image({9, 9}, rgb8).view()), 0);
    EXPECT_EQ(estimateNoise(Image({9, 9}, rgba8).view()), std::nullopt);
}

TEST(Noise, TheSuggestedThresholdComesWithinOneDecibelOfTheBest)
{
    BuiltinBackend backend;
    const Image clean = withNoise(0, rgb8);
    Image result(clean.size(), rgb8);
    for (const double deviation : {5.0, 10.0, 20.0}) {
        const Image noisy = withNoise(deviation, rgb8);
        const auto psnrAt = [&](int tenths) {
            backend.apply({noisy, noisy.bounds(), result}, {{SurfaceBlur{5, tenths}}});
            return psnr(clean.view(), result.view()).value();
        };
        double best = 0;
        for (int tenths = 20; tenths <= 2550; tenths += tenths / 10)
            best = std::max(best, psnrAt(tenths));
        EXPECT_GT(psnrAt(autoThreshold(noisy.view(), 5)), best - 1) << deviation;
    }
}

TEST(Noise, SetsASuggestedThresholdThatDoesNotDependOnTheDepth)
{
    const int loud = autoThreshold(withNoise(12, rgb8).view(), 5);
    EXPECT_GT(loud, autoThreshold(withNoise(3, rgb8).view(), 5));
    EXPECT_NEAR(autoThreshold(withNoise(12, rgb16).view(), 5), loud, loud * 0.05);
    EXPECT_GE(autoThreshold(Image({1, 1}, rgb8).view(), 100), 1);
}

TEST(Psnr, CountsTheColoursOfVisiblePixels)
{
    const auto flat = [](PixelFormat format, int value) {
        return drawImage({4, 2}, format, [=](Point point, int channel) {
            return channel == 3 ? point.y : point.y == 0 && format == rgba8 ? 9 * value : value;
        });
    };
    EXPECT_DOUBLE_EQ(psnr(flat(rgba8, 10).view(), flat(rgba8, 15).view()).value(), 20 * std::log10(51));
    EXPECT_DOUBLE_EQ(psnr(flat(rgb16, 0).view(), flat(rgb16, 65535).view()).value(), 0);
    EXPECT_TRUE(std::isinf(psnr(flat(rgb8, 1).view(), flat(rgb8, 1).view()).value()));
    EXPECT_FALSE(psnr(Image({2, 2}, rgba8).view(), Image({2, 2}, rgba8).view()));
}

TEST(Profile, FollowsTheLineAndSkipsTransparentPixels)
{
    const Image image = drawImage({5, 3}, greyAlpha8, [](Point point, int channel) {
        return channel == 0 ? 10 * point.y + point.x : point.x == 1 ? 0 : 9;
    });
    EXPECT_THAT(luminanceProfile(image.view(), {4, 2}, {0, 2}, {}),
                testing::ElementsAre(24, 23, 22, std::nullopt, 20));
    EXPECT_THAT(luminanceProfile(image.view(), {2, 0}, {4, 2}, {}), testing::ElementsAre(2, 13, 24));
    EXPECT_THAT(luminanceProfile(image.view(), {3, 1}, {3, 1}, {}), testing::ElementsAre(13));
    EXPECT_ERROR(luminanceProfile(image.view(), {0, 0}, {5, 0}, {}), "inside the picture");
}

} // namespace
} // namespace satin::test
