// Small cases of every kernel, for Oclgrind to watch for races and for access out of bounds.

#include "builtin/builtin_backend.h"
#include "core/variants.h"
#include "engine/engine.h"
#include "kernels/surface_blur/layout_gpu.h"
#include "support/reference.h"
#include "support/test_device.h"
#include "support/test_images.h"

namespace satin::test {
namespace {

using opencl::DeviceImage;

class Simulated : public testing::TestWithParam<Variant> {
protected:
    void SetUp() override { ASSERT_EQ(testQueue().info().platform, "Oclgrind"); }

    /// Buffers of just the image's size, so that a step past either end is seen.
    static void expectPromiseKept(const Image& source, BlurSettings settings)
    {
        const DeviceImage target = DeviceImage::allocate(testQueue(), source.size(), source.format());
        opencl::Engine(testQueue(), GetParam().tuning(), {})
            .apply(DeviceImage::upload(testQueue(), source.view()), SurfaceBlur::of(settings), target);
        Image result(source.size(), source.format());
        target.download(result.edit());
        EXPECT_EQ(brokenPromise(source, settings, result), "") << nameOf(source.format());
    }

    /// Few levels, since each group of them is another work-group to simulate.
    static Image card(Size size, PixelFormat format)
    {
        const Image noise = noiseImage(size, format, 1);
        return drawImage(size, format, [&](Point point, int channel) {
            const int value = noise.view().sample(point, channel);
            return channel == format.colourCount() ? value : 100 * format.unitsPerLevel() + value / 20;
        });
    }
};

TEST_P(Simulated, BlursEightBits)
{
    expectPromiseKept(card({35, 3}, rgb8), {2, 150});
    expectPromiseKept(card({18, 5}, greyAlpha8), {1, 150});
}

TEST_P(Simulated, BlursInBands)
{
    if (GetParam().name != "GpuPairedLevels")
        return;
    ASSERT_GE(testQueue().info().localMemoryBytes, kernels::BAND_LOCAL_BYTES);
    expectPromiseKept(card({37, 9}, grey8), {15, 150});
    expectPromiseKept(card({5, 6}, grey8), {56, 150});
    const Image crowded =
        drawImage({220, 5}, grey8, [](Point point, int) { return 96 + point.x * point.y % 8; });
    expectPromiseKept(crowded, {16, 150});
}

TEST_P(Simulated, BlursSixteenBits)
{
    // The lone pixel is one that interpolation leaves to direct sums.
    const Image lone = drawImage({5, 3}, grey16, [](Point point, int) {
        return point == Point{2, 1} ? 29'760 : 20'100;
    });
    expectPromiseKept(lone, {GetParam().method == BlurMethod::Levels ? 10 : 1, 150});
    expectPromiseKept(card({3, 2}, greyAlpha16), {GetParam().method == BlurMethod::Levels ? 8 : 1, 600});
}

TEST_P(Simulated, Tallies)
{
    for (const PixelFormat format : {rgb8, greyAlpha16}) {
        if (GetParam().method == BlurMethod::Levels && format == greyAlpha16)
            continue; // The method is nothing to the tally, and clearing 65,536 bins is slow here.
        const Image image = noiseImage({35, 3}, format, 2);
        opencl::Engine engine(testQueue(), GetParam().tuning(), {});
        EXPECT_TRUE(engine.tally(DeviceImage::upload(testQueue(), image.view()), {}) ==
                    referenceTally(image.view(), {}));
        const WaveformSettings parade{.parade = true, .columnWidth = 4};
        EXPECT_TRUE(engine.waveform(DeviceImage::upload(testQueue(), image.view()), parade) ==
                    referenceWaveform(image.view(), parade));
    }
}

TEST(SimulatedDenoise, GivesTheBuiltInBytes)
{
    ASSERT_EQ(testQueue().info().platform, "Oclgrind");
    using enum DenoiseMethod;
    for (const auto& [shape, format, method] : {std::tuple{opencl::Shape::Cpu, rgb8, Classic},
                                                {opencl::Shape::Gpu, grey16, Classic},
                                                {opencl::Shape::Gpu, rgb8, Learned}}) {
        const Image source = noiseImage({7, 5}, format, 3);
        Image expected(source.size(), format);
        const Denoise step{
            .hotPixels = format == grey16 ? HotPixels::Remove : HotPixels::Keep,
            .measurement = {{.noise = NoiseProfile::white(40), .lines = {20, 30, method == Learned}}},
            .method = method};
        BuiltinBackend().apply({source, source.bounds(), expected}, {{step}});

        const DeviceImage target = DeviceImage::allocate(testQueue(), source.size(), format);
        opencl::Engine(testQueue(), Variant{.shape = shape}.tuning(), {})
            .apply(DeviceImage::upload(testQueue(), source.view()), step, target);
        Image result(source.size(), format);
        target.download(result.edit());
        EXPECT_EQ(differences(result.view(), expected.view()), "") << nameOf(format);
    }
}

TEST(SimulatedMosaicAndHeal, GiveTheBuiltInBytes)
{
    const ColourFilters bayer = ColourFilters::of([](Point site) { return site.x % 2 + site.y % 2; });
    for (const Operation& step :
         {Operation(Denoise{.measurement = {{.isSensorLight = true, .filters = bayer}}}),
          Operation(Heal{{{0, 1, 2, 7, 1}, {4, 4, 1, 6, -1}}})}) {
        const Image source = noiseImage({15, 9}, rgb16, 3);
        Image expected(source.size(), rgb16);
        BuiltinBackend().apply({source, source.bounds(), expected}, {{step}});

        const DeviceImage target = DeviceImage::allocate(testQueue(), source.size(), rgb16);
        opencl::Engine(testQueue(), Variant{.shape = opencl::Shape::Gpu}.tuning(), {})
            .apply(DeviceImage::upload(testQueue(), source.view()), step, target);
        Image result(source.size(), rgb16);
        target.download(result.edit());
        EXPECT_EQ(differences(result.view(), expected.view()), "") << nameOf(step);
    }
}

TEST(SimulatedTexture, GivesTheBuiltInBytes)
{
    for (const PixelFormat format : {rgb8, greyAlpha16}) {
        const Image source = noiseImage({7, 6}, format, 4);
        const SurfaceBlur blur{.radius = 1, .thresholdTenths = 900, .texture = 70};
        Image expected(source.size(), format);
        BuiltinBackend().apply({source, source.bounds(), expected}, {{blur}});

        const DeviceImage target = DeviceImage::allocate(testQueue(), source.size(), format);
        opencl::Engine(testQueue(), Variant{.shape = opencl::Shape::Gpu}.tuning(), {})
            .apply(DeviceImage::upload(testQueue(), source.view()), blur, target);
        Image result(source.size(), format);
        target.download(result.edit());
        EXPECT_EQ(differences(result.view(), expected.view()), "") << nameOf(format);
    }
}

std::vector<Variant> kernelVariants()
{
    std::vector<Variant> variants = blurVariants();
    std::erase_if(variants, [](const Variant& variant) { return !variant.shape; });
    return variants;
}

INSTANTIATE_TEST_SUITE_P(Every, Simulated, testing::ValuesIn(kernelVariants()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace satin::test
