// Modes, passes, blending and batches, against plain references.

#include "backend/batches.h"
#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "filter/blend.h"
#include "filter/render.h"
#include "image/tile_grid.h"
#include "support/reference.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

int brightnessAt(const View& image, Point point)
{
    if (image.format.colourCount() == 1)
        return image.sample(point, 0);
    return (2126 * image.sample(point, 0) + 7152 * image.sample(point, 1) + 722 * image.sample(point, 2) +
            5000) /
           10000;
}

Image referencePass(const View& source, const Settings& settings)
{
    const PixelFormat format = source.format;
    const Image brightness = drawImage(
        source.size, {format.hasAlpha() ? Channels::GreyAlpha : Channels::Grey, format.depth},
        [&](Point point, int channel) {
            return channel == 0 ? brightnessAt(source, point) : source.sample(point, format.colourCount());
        });
    const Image blurred =
        referenceBlur(settings.mode == Mode::Luma ? brightness.view() : source, settings.blur);
    return drawImage(source.size, format, [&](Point point, int channel) {
        if (channel == format.colourCount())
            return source.sample(point, channel);
        const int change = brightnessAt(blurred.view(), point) - brightnessAt(source, point);
        const int value = settings.mode == Mode::Luma ? source.sample(point, channel) + change
                                                      : blurred.view().sample(point, channel) -
                                                            (settings.mode == Mode::Chroma ? change : 0);
        return std::clamp(value, 0, format.maximum());
    });
}

Image referenceRender(const View& source, const Settings& settings, const Image* mask)
{
    Image smoothed = Image::copyOf(source);
    for (int pass = 0; pass < settings.passes; ++pass)
        smoothed = referencePass(smoothed.view(), settings);
    const int unit = source.format.unitsPerLevel();
    const int fade = settings.tones.softness == 0 ? 1 : settings.tones.softness * unit;
    return drawImage(source.size, source.format, [&](Point point, int channel) {
        const int level = brightnessAt(source, point);
        const int tone = std::clamp(
            std::min(level - settings.tones.low * unit, settings.tones.high * unit - level) + fade, 0, fade);
        const std::int64_t part =
            std::int64_t{settings.amount} * tone * (mask != nullptr ? mask->view().sample(point, 0) : 1);
        const std::int64_t whole =
            std::int64_t{100} * fade * (mask != nullptr ? mask->format().maximum() : 1);
        return static_cast<int>(referenceRound(source.sample(point, channel) * (whole - part) +
                                                   smoothed.view().sample(point, channel) * part,
                                               whole));
    });
}

void expectRenderMatches(const Image& source, const Settings& settings, const Image* mask = nullptr)
{
    BuiltinBackend backend;
    Image result = noiseImage(source.size(), source.format(), 99);
    EXPECT_TRUE(render(backend, source, settings, mask, result).finished);
    EXPECT_EQ(differences(result.view(), referenceRender(source.view(), settings, mask).view()), "")
        << nameOf(source.format()) << ", " << nameOf(settings.mode) << ", " << settings.passes
        << " passes, amount " << settings.amount;
}

TEST(Render, MatchesTheReferenceInEveryModeAndWithSeveralPasses)
{
    for (const PixelFormat format : allFormats) {
        for (const Mode mode : {Mode::Rgb, Mode::Luma, Mode::Chroma}) {
            for (const int passes : {1, 2, 5})
                expectRenderMatches(noiseImage({23, 17}, format, passes), {{2, 600}, mode, passes});
        }
    }
}

TEST(Render, BlendsByAmountMaskAndTonesWithOneRounding)
{
    const Image mask8 = noiseImage({60, 40}, grey8, 1);
    const Image mask16 = noiseImage({60, 40}, grey16, 2);
    for (const PixelFormat format : allFormats) {
        const Image source = sceneImage({60, 40}, format, 3);
        for (const int amount : {0, 37, 50, 100}) {
            expectRenderMatches(source, {.blur = {1, 2550}, .amount = amount});
            expectRenderMatches(source, {.blur = {1, 2550}, .amount = amount}, &mask8);
            expectRenderMatches(source, {.blur = {1, 2550}, .amount = amount, .tones = {90, 120, 255}},
                                &mask16);
            expectRenderMatches(source, {.blur = {1, 2550}, .amount = amount, .tones = {60, 150, 0}});
        }
    }
}

TEST(Render, GivesTheSameInRectanglesAsWholeAndWritesNothingOutsideThem)
{
    BuiltinBackend backend;
    for (const PixelFormat format : {rgb8, rgba16}) {
        const Image source = sceneImage({150, 110}, format, 4);
        for (const Mode mode : {Mode::Rgb, Mode::Luma, Mode::Chroma}) {
            const Settings settings{{11, 200}, mode, 3};
            Image whole(source.size(), format);
            render(backend, source, settings, nullptr, whole);
            Image tiled(source.size(), format);
            const TileGrid grid(source.bounds(), {40, 37});
            for (int index = 0; index < grid.count(); ++index)
                smooth(backend, source, settings, grid.tile(index), tiled);
            EXPECT_EQ(differences(tiled.view(), whole.view()), "") << nameOf(mode);
        }
    }
}

TEST(Render, ReportsRisingProgressAndStopsWhenCancelled)
{
    BuiltinBackend backend;
    const Image source = sceneImage({64, 64}, grey8, 5);
    Image result(source.size(), grey8);
    std::vector<double> shares;
    EXPECT_TRUE(render(backend, source, {.passes = 4}, nullptr, result,
                       {{}, [&](double share) { shares.push_back(share); }})
                    .finished);
    EXPECT_THAT(shares, testing::ElementsAre(0.25, 0.5, 0.75, 1));

    std::stop_source stop;
    int reports = 0;
    const Control control{stop.get_token(), [&](double) { ++reports, stop.request_stop(); }};
    EXPECT_FALSE(render(backend, source, {.passes = 4}, nullptr, result, control).finished);
    EXPECT_EQ(reports, 1);
}

TEST(Render, RefusesWrongArguments)
{
    BuiltinBackend backend;
    Image source({8, 6}, rgb8);
    Image result({8, 6}, rgb8);
    Image small({8, 5}, grey8);
    EXPECT_ERROR(render(backend, source, {}, &small, result),
                 "the mask is 8 x 5 pixels but the image is 8 x 6");
    EXPECT_ERROR(render(backend, source, {}, &source, result), "grey");
    EXPECT_ERROR(render(backend, source, {}, nullptr, small), "size and format");
    EXPECT_ERROR(render(backend, source, {}, nullptr, source), "onto itself");
    EXPECT_ERROR(render(backend, source, {.blur = {0, 150}}, nullptr, result), "radius");
    EXPECT_ERROR(smooth(backend, source, {}, {4, 4, 5, 1}, result), "not inside");
}

TEST(DetailLayer, InLinearLightOverTheResultGivesTheSourceBack)
{
    for (const PixelFormat format : allFormats) {
        const Image source = noiseImage({40, 30}, format, 6);
        const Image result = drawImage(source.size(), format, [&](Point point, int channel) {
            return point.x % 2 * format.maximum() / (channel + 1);
        });
        const Image layer = detailLayer(source.view(), result.view());
        const int scale = 257 / format.unitsPerLevel();
        for (int index = 0; index < 40 * 30 * format.channelCount(); ++index) {
            const Point point{index % 40, index / 40 % 30};
            const int channel = index / 1200;
            const int detail = layer.view().sample(point, channel);
            const int restored = channel == format.colourCount()
                                     ? detail
                                     : result.view().sample(point, channel) * scale + 2 * detail - 65535;
            ASSERT_NEAR(restored, source.view().sample(point, channel) * scale, 1) << nameOf(format);
        }
    }
}

TEST(Batches, CoverEveryPixelOnceHoweverLongEachTakes)
{
    for (const Rect rect :
         {Rect{0, 0, 1, 1}, Rect{3, 5, 1000, 700}, Rect{0, 0, 9000, 2}, Rect{7, 0, 2, 9000}}) {
        for (const double time : {0.0, 30.0, 5000.0}) {
            Batches batches(rect, 20'000, 16);
            std::vector<int> visits(rect.area());
            while (const auto batch = batches.next()) {
                ASSERT_TRUE(rect.contains(*batch));
                for (int index = 0; index < batch->area(); ++index)
                    ++visits[(batch->y - rect.y + index / batch->width) * rect.width + batch->x - rect.x +
                             index % batch->width];
                batches.took(Milliseconds(time));
            }
            EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), rect.area());
            EXPECT_EQ(batches.progress(), 1);
        }
    }
}

TEST(Batches, ShrinkAfterASlowOneAndGrowAfterAQuickOne)
{
    Batches batches({0, 0, 1000, 100'000}, 400'000, 16);
    const auto nextArea = [&] { return batches.next().value_or(Rect{}).area(); };
    const std::int64_t first = nextArea();
    batches.took(Milliseconds(300));
    const std::int64_t second = nextArea();
    batches.took(Milliseconds(3));
    EXPECT_LT(second, first / 2);
    EXPECT_GT(nextArea(), second * 2);
}

} // namespace
} // namespace satin::test
