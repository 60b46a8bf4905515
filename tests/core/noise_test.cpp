// The measurement of noise, on pictures whose noise is known.

#include "noise/jpeg_noise.h"
#include "noise/measure_noise.h"
#include "support/reference_denoise.h"
#include "support/test_images.h"

#include <gtest/gtest.h>

#include <cmath>

namespace satin::test {
namespace {

constexpr Size sceneSize{320, 256};

double deviationOf(const Image& image)
{
    return measureNoise(image.view()).value().deviation;
}

/// A noisy picture, but for the pixels to which `cover` gives a value.
Image covered(const std::function<std::optional<int>(Point)>& cover)
{
    static const Image noisy = withGaussianNoise(cleanScene(sceneSize, rgb8).view(), 8);
    return drawImage(sceneSize, rgb8, [&](Point point, int channel) {
        return cover(point).value_or(noisy.view().sample(point, channel));
    });
}

TEST(NoiseProfile, CountsCoarseGrainInFull)
{
    for (const int grain : {1, 2, 3})
        EXPECT_NEAR(deviationOf(withGaussianNoise(cleanScene(sceneSize, rgb8).view(), 8, grain)), 8, 1.6)
            << grain;
}

TEST(NoiseProfile, FollowsTheBrightness)
{
    const Image ramp = drawImage(
        sceneSize, grey16, [](Point point, int) { return (20 + point.x * 180 / sceneSize.width) * 257; });
    const NoiseProfile noise =
        measureNoise(withGaussianNoise(ramp.view(), [](double level) { return std::sqrt(level) / 2; }).view())
            .value();
    const float atFifty = gainAt(noise.curve, 50) * noise.spectra[0][0][5 * 8 + 5];
    EXPECT_NEAR(atFifty, 50.0 / 4, 3);
    EXPECT_NEAR(gainAt(noise.curve, 150) / gainAt(noise.curve, 50), 3, 1.2);
}

TEST(NoiseProfile, TellsTheChannelsApart)
{
    const Image grey = withGaussianNoise(cleanScene(sceneSize, grey8).view(), 8);
    const Image asColour =
        drawImage(sceneSize, rgb8, [&](Point point, int) { return grey.view().sample(point, 0); });
    const NoiseProfile noise = measureNoise(asColour.view()).value();
    EXPECT_NEAR(noise.deviation, 8, 0.8);
    EXPECT_LT(noise.spectra[0][1][9] + noise.spectra[1][2][9], 0.01);
}

TEST(NoiseProfile, IsNotFooledByBordersClippingOrLettering)
{
    using Value = std::optional<int>;
    EXPECT_NEAR(
        deviationOf(covered([](Point point) { return point.y < 70 || point.y > 190 ? Value(0) : Value(); })),
        8, 0.8);
    EXPECT_NEAR(
        deviationOf(covered([](Point point) { return point.x + point.y < 260 ? Value(255) : Value(); })), 8,
        0.8);
    const auto caption = [](Point point) {
        return point.y < 150 ? Value() : Value(point.x % 9 == 0 && point.y % 20 < 12 ? 20 : 180);
    };
    EXPECT_NEAR(deviationOf(covered(caption)), 8, 0.8);
}

TEST(NoiseProfile, IsNotFooledByDarkBarsOrASmoothFrame)
{
    using Value = std::optional<int>;
    for (const int bar : {11, 43, 50, 77})
        EXPECT_NEAR(deviationOf(covered([bar](Point point) {
                        return point.y < bar || point.y >= sceneSize.height - bar ? Value(60) : Value();
                    })),
                    8, 0.8)
            << bar;
    const auto frame = [](Point point) {
        return Rect{70, 60, 190, 140}.contains(Rect{point.x, point.y, 1, 1})
                   ? Value()
                   : Value(40 + point.x / 3 + point.y / 5);
    };
    EXPECT_NEAR(deviationOf(covered(frame)), 8, 0.8);
}

TEST(NoiseProfile, LeavesOutTextureThatCoversThePicture)
{
    // Grey shapes of several sizes, with as much contrast at each, are what a natural texture has.
    Image texture = cleanScene(sceneSize, rgb8);
    Image shading = drawImage(sceneSize, grey16, [](Point, int) { return 128 * 257; });
    for (const int grain : {4, 8, 16})
        shading = withGaussianNoise(shading.view(), 6, grain);
    texture = drawImage(sceneSize, rgb8, [&](Point point, int channel) {
        return std::max(0,
                        texture.view().sample(point, channel) + shading.view().sample(point, 0) / 257 - 128);
    });
    EXPECT_NEAR(deviationOf(withGaussianNoise(texture.view(), 10)), 10, 1.5);
}

TEST(NoiseProfile, IsAbsentWithoutAWholeVisibleBlock)
{
    EXPECT_FALSE(measureNoise(noiseImage({7, 300}, rgb8, 1).view()));
    EXPECT_FALSE(measureNoise(Image({70, 70}, rgba8).view()));
    EXPECT_GT(deviationOf(noiseImage({8, 8}, rgb8, 1)), 20);
    EXPECT_GT(deviationOf(noiseImage({30'000, 9}, grey16, 1)), 20);
}

TEST(JpegArtefacts, GrowWithTheStepsAndTurnWithThePicture)
{
    JpegQuantisation::Component grey;
    grey.steps.fill(10);
    grey.steps[5 * 8] = 40;
    const NoiseProfile::Spectrum upright = artefactsOf({{grey}})[0][0];
    EXPECT_GT(upright[5 * 8], 4 * upright[5]);
    EXPECT_EQ(artefactsOf(transposed({{grey}}))[0][0][5], upright[5 * 8]);
    EXPECT_EQ(artefactsOf({}), NoiseProfile::Pyramid{});
}

} // namespace
} // namespace satin::test
