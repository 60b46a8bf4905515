// What Denoise and the precision do to pictures, on the built-in engine.

#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "image/tile_grid.h"
#include "render/render.h"
#include "support/reference_denoise.h"
#include "support/test_images.h"

#include <cmath>

namespace satin::test {
namespace {

Image rendered(const Image& source, const Edit& edit, std::optional<Depth> depth = {})
{
    BuiltinBackend backend;
    Image result(source.size(), {source.format().channels, depth.value_or(source.format().depth)});
    render(backend, source, edit, result);
    return result;
}

Image denoised(const Image& source, const Denoise& operation = {})
{
    return rendered(source, {{{operation}}});
}

TEST(Denoise, MatchesThePlainReference)
{
    for (const auto& [size, format] :
         {std::pair{Size{61, 43}, rgb16}, {{5, 30}, grey16}, {{50, 20}, greyAlpha8}}) {
        const Image noisy = withGaussianNoise(cleanScene(size, format).view(), 12);
        const Image expected = referenceDenoise(noisy.view(), 12, 60);
        const Image actual = denoised(
            noisy,
            {.detail = 60, .measurement = {{NoiseProfile::white(12)}}, .method = DenoiseMethod::Classic});
        // A coefficient on the threshold may fall either way, which moves a few samples by a small part of a
        // level.
        EXPECT_EQ(differences(actual.view(), expected.view(), format.depth == Depth::Eight ? 1 : 26), "");
        EXPECT_LT(rmsDifference(actual.view(), expected.view()), format.depth == Depth::Eight ? 0.1 : 0.005);
    }
}

class EachMethod : public testing::TestWithParam<DenoiseMethod> {
protected:
    static Image cleaned(const Image& source, Denoise operation = {})
    {
        operation.method = GetParam();
        return denoised(source, operation);
    }
};

INSTANTIATE_TEST_SUITE_P(Denoise, EachMethod,
                         testing::Values(DenoiseMethod::Learned, DenoiseMethod::Classic));

TEST_P(EachMethod, RemovesMostOfWhiteCoarseAndPhotonNoiseUnaided)
{
    for (const PixelFormat format : {rgb8, grey16}) {
        const Image clean = cleanScene({256, 256}, format);
        const auto shareLeft = [&](const Image& noisy) {
            return rmsDifference(cleaned(noisy).view(), clean.view()) /
                   rmsDifference(noisy.view(), clean.view());
        };
        EXPECT_LT(shareLeft(withGaussianNoise(clean.view(), 15)), 0.4);
        EXPECT_LT(shareLeft(withGaussianNoise(clean.view(), [](double level) { return std::sqrt(level); })),
                  0.4);
        // Coarse grain has four times the variance at the low frequencies, where the picture is too.
        EXPECT_LT(shareLeft(withGaussianNoise(clean.view(), 8, 2)), 0.5);
    }
}

TEST_P(EachMethod, ChangesNothingAtNoStrengthOrWithNoNoise)
{
    const Image noisy = withGaussianNoise(cleanScene({70, 70}, rgb16).view(), 10);
    EXPECT_EQ(differences(cleaned(noisy, {.luminance = 0, .colour = 0}).view(), noisy.view()), "");
    const Image drawing = drawImage(
        {200, 100}, rgb8, [](Point point, int) { return point.x % 11 == 0 || point.y % 7 == 0 ? 30 : 230; });
    EXPECT_EQ(differences(cleaned(drawing).view(), drawing.view()), "");
}

TEST_P(EachMethod, ColourAloneKeepsEachPixelsBrightness)
{
    const Image noisy = withGaussianNoise(cleanScene({90, 70}, rgb16).view(), 8);
    const Image result = cleaned(noisy, {.luminance = 0});
    const int green = GetParam() == DenoiseMethod::Learned ? 2 : 1;
    const auto sums = [green](const Image& image) {
        return drawImage(image.size(), grey16, [&](Point point, int) {
            return (image.view().sample(point, 0) + green * image.view().sample(point, 1) +
                    image.view().sample(point, 2)) /
                   (2 + green);
        });
    };
    EXPECT_EQ(differences(sums(result).view(), sums(noisy).view(), 1), "");
    EXPECT_GT(rmsDifference(result.view(), noisy.view()), 5);
}

TEST_P(EachMethod, NeitherReadsNorChangesWhatIsTransparent)
{
    const Image noisy = withGaussianNoise(cleanScene({120, 90}, rgb8).view(), 10);
    const auto isHidden = [](Point point) { return point.x > point.y + 50; };
    const auto cutOut = [&](const Image& colours, int hidden) {
        return drawImage(noisy.size(), rgba8, [&](Point point, int channel) {
            if (channel == 3)
                return isHidden(point) ? 0 : 200;
            return isHidden(point) ? hidden : colours.view().sample(point, channel);
        });
    };
    const Image overBlack = cleaned(cutOut(noisy, 0));
    EXPECT_EQ(differences(cleaned(cutOut(noisy, 255)).view(), cutOut(overBlack, 255).view()), "");
    EXPECT_GT(rmsDifference(overBlack.view(), cutOut(noisy, 0).view()), 5);
}

TEST_P(EachMethod, RemovesHotPixelsOnRequestAndSparesStars)
{
    constexpr Point hot{20, 30};
    constexpr Point star{60, 50};
    const Image sky = drawImage({100, 90}, rgb8, [&](Point point, int channel) {
        // 1.2 pixels wide at half its height.
        const double glow =
            200 * std::exp(-2 * (std::pow(point.x - star.x, 2) + std::pow(point.y - star.y, 2)));
        return point == hot && channel == 0 ? 220 : static_cast<int>(20 + glow);
    });
    const Image noisy = withGaussianNoise(sky.view(), 3);
    // To the network it is noise in part.
    EXPECT_GT(cleaned(noisy).view().sample(hot, 0), GetParam() == DenoiseMethod::Classic ? 200 : 60);
    const Image result = cleaned(noisy, {.hotPixels = HotPixels::Remove});
    EXPECT_NEAR(result.view().sample(hot, 0), 20, 3);
    EXPECT_NEAR(result.view().sample(star, 0), 220, 15);
}

TEST(Denoise, ADraftKeepsTheStrengthThatItsSmallerPictureNeeds)
{
    const Denoise full{.measurement = {{NoiseProfile::white(12)}}};
    EXPECT_EQ(full.draft(2).measurement->noise.spectra, NoiseProfile::white(3).spectra);
}

TEST(Denoise, IsRefusedByABackendUntilMeasured)
{
    const Image source({9, 9}, rgb8);
    Image target({9, 9}, rgb8);
    EXPECT_ERROR(BuiltinBackend().apply({source, source.bounds(), target}, {{Denoise{}}}),
                 "measure it on the picture");
}

TEST(FlatArea, MustBeLargeEnoughAndInsideThePicture)
{
    const Image source({100, 80}, rgb8);
    EXPECT_ERROR(rendered(source, {{{.operation = Denoise{}, .flatArea = Rect{0, 0, 31, 50}}}}),
                 "at least 32 x 32");
    EXPECT_ERROR(rendered(source, {{{.operation = Denoise{}, .flatArea = Rect{70, 0, 40, 40}}}}),
                 "which is 100 x 80");
}

TEST(FlatArea, DecidesWhatCountsAsNoise)
{
    const Image clean = cleanScene({256, 128}, grey8);
    Image mixed = withGaussianNoise(clean.view(), 2);
    const Rect loud{140, 50, 64, 40};
    copyPixels(withGaussianNoise(clean.view(), 12).view().cropped(loud), mixed.edit().cropped(loud));
    const auto errorWith = [&](std::optional<Rect> area) {
        const Image result =
            rendered(mixed, {{{.operation = Denoise{.method = DenoiseMethod::Classic}, .flatArea = area}}});
        return rmsDifference(result.view().cropped(loud), clean.view().cropped(loud));
    };
    EXPECT_GT(errorWith({}), 9);
    EXPECT_LT(errorWith(loud), 5);
}

TEST(Precision, WorksAsOnAWidenedCopy)
{
    const Image source = sceneImage({90, 70}, rgba8, 2);
    const Image widened = drawImage(source.size(), rgba16, [&](Point point, int channel) {
        return 257 * source.view().sample(point, channel);
    });
    const std::vector<Layer> layers{{SurfaceBlur{3, 200}, {.amount = 70}}, {SurfaceBlur{2, 400}}};
    EXPECT_EQ(differences(rendered(source, {layers, Precision::Sixteen}, Depth::Sixteen).view(),
                          rendered(widened, {layers}).view()),
              "");
    EXPECT_ERROR(rendered(source, {layers}, Depth::Sixteen), "target");
}

TEST(Precision, GivesBackWhatNoLayerChanged)
{
    const Image source = noiseImage({300, 200}, rgba8, 3);
    const Layer masked{SurfaceBlur{3, 2000}, {}, Mask(source.size(), Mask::black)};
    EXPECT_EQ(differences(rendered(source, {{masked}, Precision::Sixteen}).view(), source.view()), "");
}

TEST(Precision, DithersSoThatAnAreaKeepsItsMean)
{
    for (const int units : {0, 25'700 + 26, 25'700 + 128, 65'535 - 60, 65'535}) {
        const Image flat = drawImage({32, 32}, grey16, [units](Point, int) { return units; });
        const Image dithered = rendered(flat, {{}, Precision::Sixteen}, Depth::Eight);
        double sum = 0;
        for (int at = 0; at < 32 * 32; ++at)
            sum += dithered.view().sample({at % 32, at / 32}, 0);
        EXPECT_NEAR(sum / (32 * 32), units / 257.0, 0.01);
    }
}

TEST(Precision, GivesTheSameInTiles)
{
    const Image source = withGaussianNoise(cleanScene({200, 120}, grey8).view(), 6);
    const Edit edit{{{Denoise{}}, {SurfaceBlur{4, 100}}}, Precision::Sixteen};
    BuiltinBackend backend;
    Image tiled(source.size(), grey8);
    const TileGrid tiles(source.bounds(), {101, 67});
    for (int index = 0; index < tiles.count(); ++index)
        renderRegion(backend, source, edit, tiles.tile(index), tiled);
    EXPECT_EQ(differences(tiled.view(), rendered(source, edit).view()), "");
}

} // namespace
} // namespace satin::test
