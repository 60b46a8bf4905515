// Modes, passes, blending and slices, against plain references.

#include "backend/slices.h"
#include "builtin/builtin_backend.h"
#include "core/errors.h"
#include "devices/head_start_backend.h"
#include "edit/detail_layer.h"
#include "image/depth_change.h"
#include "image/tile_grid.h"
#include "render/masked_work.h"
#include "render/render.h"
#include "support/reference_edit.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

void expectRenderMatches(const Image& source, const Edit& edit)
{
    BuiltinBackend backend;
    Image result = noiseImage(source.size(), source.format(), 99);
    EXPECT_TRUE(render(backend, source, edit, result).finished);
    EXPECT_EQ(differences(result.view(), referenceEdit(source.view(), edit).view()), "")
        << nameOf(source.format());
}

TEST(Render, MatchesTheReferenceInEveryModeAndWithSeveralPasses)
{
    for (const PixelFormat format : allFormats) {
        for (const Mode mode : {Mode::Rgb, Mode::Luma, Mode::Chroma}) {
            for (const int passes : {1, 2, 5})
                expectRenderMatches(noiseImage({23, 17}, format, passes),
                                    {{{SurfaceBlur{2, 600, mode, passes}}}});
        }
    }
}

TEST(Render, BlendsByAmountMaskAndTonesWithOneRounding)
{
    const Mask mask8(noiseImage({60, 40}, grey8, 1).view());
    const Mask mask16(noiseImage({60, 40}, grey16, 2).view());
    const SurfaceBlur blur{1, 2550};
    for (const PixelFormat format : allFormats) {
        for (const Image& source : {sceneImage({60, 40}, format, 3), noiseImage({60, 40}, format, 4)}) {
            for (const int amount : {0, 1, 37, 50, 100}) {
                SCOPED_TRACE(amount);
                expectRenderMatches(source, {{{blur, {amount}}}});
                expectRenderMatches(source, {{{blur, {amount}, mask8}}});
                expectRenderMatches(source, {{{blur, {amount, {90, 120, 255}}, mask16}}});
                expectRenderMatches(source, {{{blur, {amount, {60, 150, 0}}}}});
            }
        }
    }
}

TEST(Render, GivesTheSourceForNoLayersAndForHiddenOnes)
{
    const Image source = sceneImage({30, 20}, rgba8, 1);
    expectRenderMatches(source, {});
    expectRenderMatches(source, {{{.visible = false}}});
}

TEST(Render, TakesSixteenLayers)
{
    Edit edit;
    for (int index = 0; index < 16; ++index)
        edit.layers.push_back({SurfaceBlur{1 + index % 3, 100 + 20 * index}, {.amount = 30}});
    expectRenderMatches(sceneImage({40, 30}, rgb16, 2), edit);
}

TEST(Render, MeasuresAnUpperLayersAutoOnTheSourceAndNotOnItsInput)
{
    BuiltinBackend backend;
    const Image source = sceneImage({90, 70}, rgb8, 2);
    const Edit lower{{{SurfaceBlur{4, 300}}}};
    const int onSource = autoThreshold(source.view(), 2);
    ASSERT_NE(onSource, autoThreshold(referenceEdit(source.view(), lower).view(), 2));

    Image result(source.size(), rgb8);
    render(backend, source, {{lower.layers[0], {SurfaceBlur{2, std::nullopt}}}}, result);
    const Image expected = referenceEdit(source.view(), {{lower.layers[0], {SurfaceBlur{2, onSource}}}});
    EXPECT_EQ(differences(result.view(), expected.view()), "");
}

TEST(Render, GivesTheSameInRectanglesAsWholeAndWritesNothingOutsideThem)
{
    BuiltinBackend backend;
    for (const PixelFormat format : {rgb8, rgba16}) {
        const Image source = sceneImage({150, 110}, format, 4);
        for (const Mode mode : {Mode::Rgb, Mode::Luma, Mode::Chroma}) {
            const Edit edit{{{SurfaceBlur{11, 200, mode, 3}}, {SurfaceBlur{20, 300}}}};
            Image whole(source.size(), format);
            render(backend, source, edit, whole);
            const TileGrid grid(source.bounds(), {40, 37});
            for (int index = 0; index < grid.count(); ++index) {
                const Rect tile = grid.tile(index);
                Image actual(source.size(), format);
                Image expected(source.size(), format);
                renderRegion(backend, source, edit, tile, actual);
                copyPixels(whole.view().cropped(tile), expected.edit().cropped(tile));
                EXPECT_EQ(differences(actual.view(), expected.view()), "") << index;
            }
        }
    }
}

TEST(Render, ReportsRisingProgressAndStopsWhenCancelled)
{
    BuiltinBackend backend;
    const Image source = sceneImage({64, 64}, grey8, 5);
    const Edit edit{{{SurfaceBlur{.passes = 2}}, {SurfaceBlur{}}}};
    Image result(source.size(), grey8);
    std::vector<double> shares;
    EXPECT_TRUE(
        render(backend, source, edit, result, {{}, [&](double share) { shares.push_back(share); }}).finished);
    EXPECT_THAT(shares, testing::ElementsAre(0.25, 0.5, 1));

    std::stop_source stop;
    int reports = 0;
    const Control control{stop.get_token(), [&](double) { ++reports, stop.request_stop(); }};
    EXPECT_FALSE(render(backend, source, edit, result, control).finished);
    EXPECT_EQ(reports, 1);
}

TEST(Render, GivesTheSameInBandsAsWholeAtSixteenBits)
{
    const Image source = sceneImage({3000, 1500}, grey8, 6);
    Image wide(source.size(), grey16);
    widenPixels(source.view(), wide.edit());
    const Edit edit{
        {{SurfaceBlur{2, 150}}, {SurfaceBlur{3, 80}, {}, Mask(noiseImage(source.size(), grey8, 7).view())}},
        Precision::Sixteen};
    BuiltinBackend backend;
    Image whole(source.size(), grey16);
    render(backend, wide, edit, whole);
    Image expected(source.size(), grey8);
    ditherPixels(whole.view(), {}, expected.edit());
    Image result(source.size(), grey8);
    render(backend, source, edit, result);
    EXPECT_EQ(differences(result.view(), expected.view()), "");
}

TEST(Render, FiltersOnlyAroundMaskedPlacesThatAreFarApart)
{
    const Size size{1500, 1000};
    const Image places = drawImage(size, grey8, [](Point point, int) {
        const Rect pixel{point.x, point.y, 1, 1};
        return Rect{100, 90, 60, 70}.contains(pixel) || Rect{1300, 800, 200, 40}.contains(pixel) ? 200 : 0;
    });
    const Edit edit{{{SurfaceBlur{2, 600}, {}, Mask(places.view())}}};
    EXPECT_THAT(selectedPartsOf(edit.layers, Rect::of(size), 2, 30'000),
                testing::ElementsAre(Rect{0, 0, 256, 256}, Rect{1280, 768, 220, 128}));
    expectRenderMatches(noiseImage(size, grey8, 8), edit);
}

TEST(HeadStart, MovesToTheDeviceInMidPictureOnceItIsReady)
{
    int deviceCalls = 0;
    HeadStartBackend device([&] { return ++deviceCalls, nullptr; });
    int questions = 0;
    HeadStartBackend backend([&] { return ++questions > 2 ? &device : nullptr; });
    const Image source = sceneImage({64, 64}, rgb8, 9);
    const Edit edit{{{SurfaceBlur{.passes = 5}}}};
    Image result(source.size(), rgb8);
    render(backend, source, edit, result);
    EXPECT_EQ(questions, 3);
    EXPECT_EQ(deviceCalls, 3);
    EXPECT_EQ(differences(result.view(), referenceEdit(source.view(), edit).view()), "");
}

TEST(Render, RefusesWrongArguments)
{
    BuiltinBackend backend;
    Image source({8, 6}, rgb8);
    Image result({8, 6}, rgb8);
    Image small({8, 5}, grey8);
    const Edit edit{{Layer{}}};
    EXPECT_ERROR(render(backend, source, {{{.mask = Mask(small.view())}}}, result),
                 "the mask is 8 x 5 pixels but the picture is 8 x 6");
    EXPECT_ERROR(Mask{source.view()}, "grey");
    EXPECT_ERROR(render(backend, source, edit, small), "size and format");
    EXPECT_ERROR(render(backend, source, edit, source), "onto itself");
    EXPECT_ERROR(render(backend, source, {{{SurfaceBlur{0}}}}, result), "radius");
    EXPECT_ERROR(renderRegion(backend, source, edit, {4, 4, 5, 1}, result), "not inside");
    EXPECT_ERROR(backend.apply({source, source.bounds(), result}, {{SurfaceBlur{3, std::nullopt}}}),
                 "still auto");
    EXPECT_ERROR(backend.apply({source, source.bounds(), result}, {{.mask = &small}}), "cover the region");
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

TEST(Slices, CoverEveryPixelOnceHoweverLongEachTakes)
{
    for (const Rect rect :
         {Rect{0, 0, 1, 1}, Rect{3, 5, 1000, 700}, Rect{0, 0, 9000, 2}, Rect{7, 0, 2, 9000}}) {
        for (const double time : {0.0, 30.0, 5000.0}) {
            Slices slices(rect, 20'000, 16);
            std::vector<int> visits(rect.area());
            while (const auto slice = slices.next()) {
                ASSERT_TRUE(rect.contains(*slice));
                for (int index = 0; index < slice->area(); ++index)
                    ++visits[(slice->y - rect.y + index / slice->width) * rect.width + slice->x - rect.x +
                             index % slice->width];
                slices.took(Milliseconds(time));
            }
            EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), rect.area());
            EXPECT_EQ(slices.progress(), 1);
        }
    }
}

TEST(Slices, ShrinkAfterASlowOneAndGrowAfterAQuickOne)
{
    Slices slices({0, 0, 1000, 100'000}, 400'000, 16);
    const auto nextArea = [&] { return slices.next().value_or(Rect{}).area(); };
    const std::int64_t first = nextArea();
    slices.took(Milliseconds(300));
    const std::int64_t second = nextArea();
    slices.took(Milliseconds(3));
    EXPECT_LT(second, first / 2);
    EXPECT_GT(nextArea(), second * 2);
}

TEST(Slices, GrowLongerAsTheWorkGoesOnButOnlySoFar)
{
    // The device takes a millisecond for 10,000 pixels.
    Slices slices({0, 0, 1000, 1'000'000}, 300'000, 16);
    std::vector<double> times;
    for (int count = 0; count < 30; ++count)
        slices.took(
            Milliseconds(times.emplace_back(static_cast<double>(slices.next().value().area()) / 10'000)));
    EXPECT_NEAR(times[2], 30, 1);
    EXPECT_NEAR(times.back(), 100, 1);
}

TEST(Tiles, DivideEvenlyAmongTheCoresUnlessTheyAreManyOrSmall)
{
    EXPECT_EQ(tilesForCores({0, 0, 2500, 800}, {4096, 800}, 2).tileSize, (Size{1250, 800}));
    EXPECT_EQ(tilesForCores({0, 0, 900, 3000}, {1000, 1000}, 2).count(), 4);
    EXPECT_EQ(tilesForCores({0, 0, 2000, 2000}, {2048, 2048}, 16).count(), 16);
    EXPECT_EQ(tilesForCores({0, 0, 900, 9000}, {1000, 1000}, 2).count(), 9);
    EXPECT_EQ(tilesForCores({0, 0, 40, 40}, {1000, 1000}, 16).count(), 1);
}

TEST(Images, KeepTheirPixelsWhenTheirMemoryIsTakenInOneGo)
{
    // Several huge pages and a part of one, of which only some have been touched.
    Image image({3001, 2500}, grey8);
    image.edit().row<std::uint8_t>(0)[0] = 1;
    image.edit().row<std::uint8_t>(1700)[5] = 2;
    image.edit().row<std::uint8_t>(2499)[3000] = 3;
    const Image expected = drawImage(image.size(), grey8, [](Point point, int) {
        return point == Point{0, 0} ? 1 : point == Point{5, 1700} ? 2 : point == Point{3000, 2499} ? 3 : 0;
    });
    image.expectWriting(image.bounds());
    EXPECT_TRUE(samePixels(image.view(), expected.view()));
}

} // namespace
} // namespace satin::test
