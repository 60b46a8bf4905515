// Denoise gives the same bytes on every kind of backend, however the picture is cut.

#include "builtin/builtin_backend.h"
#include "core/machine.h"
#include "core/variants.h"
#include "engine/opencl_backend.h"
#include "image/tile_grid.h"
#include "render/render.h"
#include "support/reference_denoise.h"
#include "support/test_device.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

/// Uses every part of the filter: a gain by brightness, a JPEG's tables, detail and hot pixels.
Edit demandingEdit(DenoiseMethod method)
{
    const Image clean = cleanScene({200, 200}, rgb8);
    const Image noisy = withGaussianNoise(
        clean.view(), [](double level) { return level / 10; }, 2);
    JpegQuantisation::Component component;
    component.steps.fill(20);
    return Edit{
        {{Denoise{
            .luminance = 130, .colour = 80, .detail = 70, .hotPixels = HotPixels::Remove, .method = method}}}}
        .measuredOn(Original(noisy.view(), {{component, component, component}}));
}

void expectSameAsBuiltin(Backend& backend, const Edit& edit, Size size, PixelFormat format,
                         std::optional<Size> tile)
{
    const Image source = withGaussianNoise(sceneImage(size, format, 5).view(), 10);
    BuiltinBackend builtin;
    Image expected(size, format);
    render(builtin, source, edit, expected);
    ASSERT_TRUE(size.area() < 100 || !samePixels(expected.view(), source.view()));

    // From the last tile to the first, so that one that wrote beyond its rectangle would show either way.
    Image result = noiseImage(size, format, 6);
    const TileGrid tiles(source.bounds(), tile.value_or(size));
    for (int index = tiles.count() - 1; index >= 0; --index)
        renderRegion(backend, source, edit, tiles.tile(index), result);
    EXPECT_EQ(differences(result.view(), expected.view()), "") << nameOf(format) << ' ' << size.width;
}

void expectSameAsBuiltin(Backend& backend, Size size, PixelFormat format, std::optional<Size> tile = {})
{
    static const std::array edits{demandingEdit(DenoiseMethod::Classic),
                                  demandingEdit(DenoiseMethod::Learned)};
    for (const Edit& edit : edits)
        expectSameAsBuiltin(backend, edit, size, format, tile);
}

class DenoiseKernels : public testing::TestWithParam<Variant> {};

TEST_P(DenoiseKernels, GiveTheBuiltInBytesInEveryFormat)
{
    for (const PixelFormat format : allFormats)
        expectSameAsBuiltin(GetParam().backend(), {75, 109}, format);
}

TEST_P(DenoiseKernels, TakeAnySize)
{
    for (const Size size : {Size{1, 1}, Size{1, 40}, Size{23, 1}, Size{7, 9}})
        expectSameAsBuiltin(GetParam().backend(), size, rgba16);
}

TEST_P(DenoiseKernels, GiveTheSameInTiles)
{
    expectSameAsBuiltin(GetParam().backend(), {330, 290}, grey16, Size{111, 101});
}

TEST_P(DenoiseKernels, GiveTheSameInTilesWithRowNoiseAndNoisyCorners)
{
    for (const bool isUpright : {false, true}) {
        // Longer than the margins, so that a tile gets only a part of each line.
        const Size size = isUpright ? Size{37, 1301} : Size{1301, 37};
        NoiseProfile noise = NoiseProfile::white(8);
        noise.falloff = {{size.width / 2, size.height / 2}, 0.6F, 3e-6F, 1.7F};
        const Denoise operation{.measurement = {{.noise = noise, .lines = {4, 3, isUpright}}},
                                .method = DenoiseMethod::Classic};
        expectSameAsBuiltin(GetParam().backend(), {{{operation}}}, size, isUpright ? rgb8 : grey16,
                            Size{301, 301});
    }
}

TEST_P(DenoiseKernels, GiveTheSameInTilesOnARawFilesLight)
{
    const auto bayer = ColourFilters::of([](Point site) { return 2 - site.x % 2 - site.y % 2; });
    const auto xTrans = ColourFilters::of(
        [](Point site) { return "110112112110201021112110110112021201"[site.y * 6 + site.x] - '0'; });
    for (const auto& [filters, size] : {std::pair{bayer, Size{701, 35}},
                                        {xTrans, {29, 700}},
                                        {bayer, {1, 2}},
                                        {ColourFilters(), {40, 30}}}) {
        const Denoise operation{.luminance = 80,
                                .colour = 120,
                                .detail = 60,
                                .measurement = {{.isSensorLight = true, .filters = filters}}};
        expectSameAsBuiltin(GetParam().backend(), {{{operation}}}, size, rgb16, Size{333, 333});
    }
}

TEST_P(DenoiseKernels, GiveTheSameWhenThePictureDoesNotFitTheDevice)
{
    if (!GetParam().shape)
        return expectSameAsBuiltin(GetParam().backend(), {2400, 30}, rgb8, Size{777, 30});
    opencl::Tuning tuning = GetParam().tuning();
    tuning.largestBufferBytes = 180'000;
    opencl::OpenClBackend backend({testQueue(), tuning, {}});
    expectSameAsBuiltin(backend, demandingEdit(DenoiseMethod::Classic), {420, 230}, grey16, {});
    tuning.largestBufferBytes = 12'000'000;
    opencl::OpenClBackend larger({testQueue(), tuning, {}});
    expectSameAsBuiltin(larger, demandingEdit(DenoiseMethod::Learned), {420, 230}, grey16, {});
}

INSTANTIATE_TEST_SUITE_P(All, DenoiseKernels, testing::ValuesIn(tallyVariants()),
                         testing::PrintToStringParamName());

class DenoiseInAWorker : public Machine {};

TEST_F(DenoiseInAWorker, GetsItsMeasurement)
{
    installPocl();
    expectSameAsBuiltin(*Devices(setup).open("cpu"), {140, 90}, rgb8);
}

} // namespace
} // namespace satin::test
