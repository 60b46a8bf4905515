// What is particular to the learned Denoise. tests/files/learned_test.py holds it to the training's
// reference.

#include "builtin/builtin_backend.h"
#include "denoise/learned.h"
#include "render/render.h"
#include "support/reference_denoise.h"
#include "support/test_images.h"

#include <gtest/gtest.h>

#include <cmath>

namespace satin::test {
namespace {

Image afterLearned(const Image& source, const Layer& layer = {Denoise()})
{
    BuiltinBackend backend;
    Image result(source.size(), source.format());
    render(backend, source, {{layer}}, result);
    return result;
}

Image noisySky(Size size, double deviation)
{
    return withGaussianNoise(
        drawImage(size, rgb16, [](Point, int channel) { return 257 * (90 + 30 * channel); }).view(),
        deviation);
}

TEST(Learned, EveryInstructionSetGivesTheSameBytes)
{
    const Image source = withGaussianNoise(sceneImage({150, 70}, rgb16, 5).view(), 20);
    const Denoise step = Denoise().measuredOn(Original(source.view()));
    const Image expected = afterLearned(source);
    for (const network::Convolver& convolver : network::usableConvolvers()) {
        Image result(source.size(), source.format());
        denoise::learnedForm(convolver)->run(step, {source, source.bounds(), result});
        EXPECT_EQ(differences(result.view(), expected.view()), "") << convolver.name;
    }
}

TEST(Learned, ReadsNoFurtherThanItsFootprintSays)
{
    for (int phase = 0; phase < network::cell; ++phase) {
        const Rect pixel{800 + phase, 800 + phase, 1, 1};
        const network::Plan plan(network::photoNetwork(), network::Course::ToCorrection, pixel, {2000, 2000});
        // Hot and transparent pixels are filled from three pixels around them.
        EXPECT_TRUE(pixel.relativeTo(plan.corner).grown(network::margin).contains(plan.loaded.grown(3)))
            << phase;
    }
}

TEST(Learned, IsForPhotographsAndNotForMeasuredData)
{
    const auto methodFor = [](PixelFormat format, std::optional<bool> isMeasuredData) {
        return Denoise().measuredOn(Original(Image({9, 9}, format).view(), {}, isMeasuredData)).method;
    };
    EXPECT_EQ(methodFor(grey8, {}), DenoiseMethod::Learned);
    EXPECT_EQ(methodFor(rgb16, {}), DenoiseMethod::Learned);
    EXPECT_EQ(methodFor(grey16, {}), DenoiseMethod::Classic);
    EXPECT_EQ(methodFor(grey16, false), DenoiseMethod::Learned);
    EXPECT_EQ(methodFor(rgb16, true), DenoiseMethod::Classic);
}

TEST(Learned, KeepsBrightnessAndColourWhateverTheDetail)
{
    const Image noisy = noisySky({256, 256}, 15);
    for (const int detail : {0, 100}) {
        const Image result = afterLearned(noisy, {Denoise{.detail = detail}});
        for (int channel = 0; channel < 3; ++channel) {
            double shift = 0;
            for (int index = 0; index < 256 * 256; ++index) {
                const Point point{index % 256, index / 256};
                shift += result.view().sample(point, channel) - noisy.view().sample(point, channel);
            }
            EXPECT_LT(std::abs(shift) / (256 * 256 * 257), 0.25) << detail << ' ' << channel;
        }
    }
}

TEST(Learned, DetailGivesBackEvenGrain)
{
    const auto grainOf = [](double deviation, int detail) {
        const Image noisy = noisySky({128, 128}, deviation);
        return rmsDifference(afterLearned(noisy, {Denoise{.detail = detail}}).view(),
                             afterLearned(noisy, {Denoise{.detail = 0}}).view());
    };
    EXPECT_GT(grainOf(15, 20), 0.2);
    EXPECT_GT(grainOf(15, 60), 2 * grainOf(15, 20));
    EXPECT_NEAR(grainOf(30, 40) / grainOf(15, 40), 1, 0.2);
}

TEST(Learned, AFlatAreaDecidesWhatCountsAsNoise)
{
    const Image clean = noisySky({512, 128}, 0);
    Image mixed = noisySky(clean.size(), 20);
    const Rect quiet{0, 0, 256, 128};
    const Rect loud{400, 20, 80, 80};
    copyPixels(noisySky(quiet.size(), 1).view(), mixed.edit().cropped(quiet));
    const auto errorWith = [&](Rect area) {
        const Image result = afterLearned(mixed, {.operation = Denoise(), .flatArea = area});
        return rmsDifference(result.view().cropped(loud), clean.view().cropped(loud));
    };
    EXPECT_LT(errorWith(loud), 3);
    EXPECT_GT(errorWith({20, 20, 80, 80}), 3 * errorWith(loud));
}

} // namespace
} // namespace satin::test
