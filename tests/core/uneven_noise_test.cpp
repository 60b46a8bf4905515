// Noise that is not the same at every pixel: in rows, growing towards the corners, or in coarse grains.

#include "builtin/builtin_backend.h"
#include "render/render.h"
#include "support/reference_denoise.h"
#include "support/test_images.h"

#include <cmath>
#include <random>

namespace satin::test {
namespace {

constexpr Size frameSize{480, 400};

Image cleanedBy(const Denoise& operation, const Image& source)
{
    BuiltinBackend backend;
    Image result(source.size(), source.format());
    render(backend, source, {{{operation}}}, result);
    return result;
}

/// `change` is in levels.
Image changedBy(const Image& image, const std::function<double(Point, int channel)>& change)
{
    const PixelFormat format = image.format();
    return drawImage(image.size(), format, [&](Point point, int channel) {
        const double units =
            channel < format.colourCount() ? change(point, channel) * format.unitsPerLevel() : 0;
        return std::clamp(static_cast<int>(std::lround(image.view().sample(point, channel) + units)), 0,
                          format.maximum());
    });
}

/// With pixel noise of 8 levels, and offsets of 3.
Image withLineNoise(const Image& clean, bool isUpright)
{
    std::minstd_rand random;
    std::vector<double> offsets(std::max(clean.width(), clean.height()));
    for (double& offset : offsets)
        offset = static_cast<double>(random() % 61 + random() % 61 + random() % 61) / 10 - 9;
    return changedBy(withGaussianNoise(clean.view(), 8),
                     [&](Point point, int) { return offsets[isUpright ? point.x : point.y]; });
}

/// The RMS of the lines' mean errors, in levels.
double lineErrorOf(const Image& image, const Image& clean, bool isUpright)
{
    std::vector<double> sums(isUpright ? image.width() : image.height());
    for (int index = 0; index < image.size().area(); ++index) {
        const Point point{index % image.width(), index / image.width()};
        sums[isUpright ? point.x : point.y] += image.view().sample(point, 0) - clean.view().sample(point, 0);
    }
    double squares = 0;
    for (const double sum : sums)
        squares += sum * sum;
    return std::sqrt(squares * static_cast<double>(sums.size())) / static_cast<double>(image.size().area()) /
           image.format().unitsPerLevel();
}

TEST(RowNoise, GoesByEitherMethodInEitherDirection)
{
    for (const auto& [format, isUpright] : {std::pair{rgb8, false}, {rgba16, true}}) {
        const Image clean = drawImage(frameSize, format, [format = format](Point point, int channel) {
            const bool inDisc = std::hypot(point.x - 200, point.y - 150) < 90;
            return format.unitsPerLevel() *
                   (channel == 3 ? 255 : 60 + (point.x + point.y) / 9 + (inDisc ? 60 : 0));
        });
        const Image noisy = withLineNoise(clean, isUpright);
        // It is a median of some 160 lines.
        EXPECT_NEAR(Original(noisy.view()).lineNoise().deviation, 3, 1);
        EXPECT_EQ(Original(noisy.view()).lineNoise().isUpright, isUpright);
        for (const DenoiseMethod method : {DenoiseMethod::Learned, DenoiseMethod::Classic})
            EXPECT_LT(lineErrorOf(cleanedBy({.method = method}, noisy), clean, isUpright), 1);
    }
}

TEST(RowNoise, IsNotFoundInPlainNoiseNorInAScenesOwnLines)
{
    const Image clean = cleanScene(frameSize, rgb8);
    EXPECT_EQ(Original(withGaussianNoise(clean.view(), 8).view()).lineNoise(), LineNoise{});
    const Image blinds = changedBy(clean, [](Point point, int) { return 6 * std::sin(point.y * 0.4); });
    EXPECT_EQ(Original(withGaussianNoise(blinds.view(), 8).view()).lineNoise(), LineNoise{});
}

TEST(RowNoise, IsLeftInMeasuredDataAndAtNoLuminance)
{
    const Image noisy = withLineNoise(cleanScene(frameSize, grey16), false);
    EXPECT_EQ(Denoise().measuredOn(Original(noisy.view(), {}, false)).steps().size(), 2U);
    EXPECT_EQ(Denoise().measuredOn(Original(noisy.view(), {}, true)).steps().size(), 1U);
    EXPECT_EQ(Denoise{.luminance = 0}.measuredOn(Original(noisy.view(), {}, false)).steps().size(), 1U);
}

TEST(RowNoise, DrawsNoLinesIntoABarOrABlownHighlight)
{
    const Image noisy = withLineNoise(cleanScene({640, 400}, rgb8), false);
    const Rect bar{0, 0, 45, 400};
    const Rect window{300, 50, 50, 100};
    const Image framed = drawImage(noisy.size(), rgb8, [&](Point point, int channel) {
        const Rect pixel{point.x, point.y, 1, 1};
        return bar.contains(pixel) ? 90 : window.contains(pixel) ? 255 : noisy.view().sample(point, channel);
    });
    const Denoise evening = Denoise().measuredOn(Original(framed.view())).steps().front();
    ASSERT_TRUE(evening.onlyEvensLines());
    const Image result = cleanedBy(evening, framed);
    for (const Rect part : {bar.grown(-1), window})
        EXPECT_EQ(differences(result.view().cropped(part), framed.view().cropped(part)), "");
}

TEST(NoisyCorners, ComeOutAsCleanAsTheCentre)
{
    const Image clean = cleanScene(frameSize, rgb8);
    const Image even = withGaussianNoise(clean.view(), 5);
    EXPECT_EQ(Original(even.view()).noise().falloff, NoiseProfile::Falloff{});

    const Image noisy = changedBy(clean, [&](Point point, int channel) {
        const double distance = std::hypot(point.x - 240, point.y - 200) / std::hypot(240, 200);
        return (even.view().sample(point, channel) - clean.view().sample(point, channel)) *
               (1 + 2 * distance * distance);
    });
    EXPECT_NEAR(Original(noisy.view()).noise().deviation / rmsDifference(noisy.view(), clean.view()), 1, 0.1);
    const Image result = cleanedBy({.method = DenoiseMethod::Classic}, noisy);
    const auto shareLeft = [&](Rect part) {
        return rmsDifference(result.view().cropped(part), clean.view().cropped(part)) /
               rmsDifference(noisy.view().cropped(part), clean.view().cropped(part));
    };
    // Both hold one disc.
    EXPECT_LT(shareLeft({0, 0, 90, 70}), 1.2 * shareLeft({180, 140, 90, 70}));
}

TEST(CoarseGrain, IsMeasuredAndRemovedWithNoFlatArea)
{
    const Image clean = drawImage(
        frameSize, grey8, [](Point point, int) { return 60 + point.y / 5 + (point.x > 300 ? 50 : 0); });
    const Image white = withGaussianNoise(
        drawImage(Rect::of(frameSize).grown(6).size(), grey8, [](Point, int) { return 128; }).view(), 30);
    const Image noisy = changedBy(clean, [&](Point point, int) {
        double sum = 0;
        for (int at = 0; at < 13 * 13; ++at) {
            const Point tap{at % 13, at / 13};
            sum += (white.view().sample(point + tap, 0) - 128) *
                   std::exp(-std::pow(std::hypot(tap.x - 6, tap.y - 6), 2) / 8);
        }
        return sum / 10;
    });
    const double given = rmsDifference(noisy.view(), clean.view());
    EXPECT_NEAR(Original(noisy.view()).noise().deviation / given, 1, 0.2);
    EXPECT_LT(rmsDifference(cleanedBy({.method = DenoiseMethod::Classic}, noisy).view(), clean.view()),
              0.65 * given);
}

TEST(CoarseGrain, IsNotSeenInAGradient)
{
    const Image ramp = drawImage({256, 256}, grey8, [](Point point, int) { return point.x; });
    EXPECT_LT(Original(ramp.view()).noise().deviation, 0.2);
}

} // namespace
} // namespace satin::test
