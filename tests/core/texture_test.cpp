// Texture against its formula in floats, and the same bytes however it is computed.

#include "builtin/builtin_backend.h"
#include "core/variants.h"
#include "engine/opencl_backend.h"
#include "image/tile_grid.h"
#include "render/render.h"
#include "support/test_device.h"
#include "support/test_images.h"

#include <cmath>

namespace satin::test {
namespace {

constexpr SurfaceBlur plain{3, 400};

SurfaceBlur textured(int share, int sizeTenths, SurfaceBlur blur = plain)
{
    blur.texture = share;
    blur.textureSizeTenths = sizeTenths;
    return blur;
}

Image rendered(const Image& source, const SurfaceBlur& blur)
{
    Image result(source.size(), source.format());
    BuiltinBackend backend;
    render(backend, source, {{{blur}}}, result);
    return result;
}

/// The formula of docs/definitions.md, with a true Gaussian.
Image referenceTexture(const View& input, const View& smoothed, int share, double sigma)
{
    const PixelFormat format = input.format;
    const auto alphaAt = [&](Point point) {
        return format.hasAlpha() ? input.sample(point, format.colourCount()) : 1;
    };
    const int reach = static_cast<int>(std::ceil(4 * sigma));
    std::vector<double> curve;
    for (int tap = 0; tap <= reach; ++tap)
        curve.push_back(std::exp(-tap * tap / (2 * sigma * sigma)));

    return drawImage(input.size, format, [&](Point point, int channel) {
        if (channel == format.colourCount() || alphaAt(point) == 0)
            return input.sample(point, channel);
        const auto changeAt = [&](Point at) {
            return smoothed.sample(at, channel) - input.sample(at, channel);
        };
        double sum = 0;
        double total = 0;
        for (int down = -reach; down <= reach; ++down) {
            for (int across = -reach; across <= reach; ++across) {
                const Point tap{std::clamp(point.x + across, 0, input.size.width - 1),
                                std::clamp(point.y + down, 0, input.size.height - 1)};
                const double weight = curve[std::abs(down)] * curve[std::abs(across)] * alphaAt(tap);
                sum += weight * changeAt(tap);
                total += weight;
            }
        }
        const double broad = sum / total;
        const double value =
            input.sample(point, channel) + broad + (1 - share / 100.0) * (changeAt(point) - broad);
        return std::clamp(static_cast<int>(std::lround(value)), 0, format.maximum());
    });
}

TEST(Texture, FollowsItsFormulaToALevel)
{
    for (const PixelFormat format : allFormats) {
        const Image source = sceneImage({41, 37}, format, 1);
        const Image smoothed = rendered(source, plain);
        for (const auto& [share, tenths] : {std::pair{100, 5}, {100, 15}, {60, 20}, {100, 20}, {90, 47}}) {
            const Image expected = referenceTexture(source.view(), smoothed.view(), share, tenths / 10.0);
            EXPECT_EQ(differences(rendered(source, textured(share, tenths)).view(), expected.view(),
                                  format.unitsPerLevel()),
                      "")
                << nameOf(format) << ", " << share << "% at " << tenths;
            EXPECT_NE(differences(smoothed.view(), expected.view(), format.unitsPerLevel()), "");
        }
    }
}

TEST(Texture, FollowsItsFormulaAtTheLargestSizeAndChange)
{
    // Stripes of black and white, which the blur changes by half the range.
    const Image source =
        drawImage({24, 50}, grey16, [](Point point, int) { return point.x % 6 < 3 ? 0 : 65'535; });
    constexpr SurfaceBlur strong{5, 2550, Mode::Rgb, 3};
    const Image expected = referenceTexture(source.view(), rendered(source, strong).view(), 100, 20);
    EXPECT_EQ(differences(rendered(source, textured(100, 200, strong)).view(), expected.view(), 128), "");
}

TEST(Texture, AtZeroIsThePlainBlur)
{
    const Image source = sceneImage({60, 40}, rgba8, 2);
    EXPECT_EQ(differences(rendered(source, textured(0, 77)).view(), rendered(source, plain).view()), "");
}

TEST(Texture, GivesAnOpaqueAlphaChannelNoWeight)
{
    const Image colours = sceneImage({60, 40}, rgb16, 3);
    // One clear pixel makes the whole tile take the weighted sums.
    const Image withAlpha = drawImage(colours.size(), rgba16, [&](Point point, int channel) {
        return channel < 3 ? colours.view().sample(point, channel) : point == Point{} ? 0 : 65'535;
    });
    const Image expected = rendered(colours, textured(80, 25));
    const Image actual = rendered(withAlpha, textured(80, 25));
    const Image actualColours = drawImage(colours.size(), rgb16, [&](Point point, int channel) {
        return actual.view().sample(point, channel);
    });
    const Rect far{20, 0, 40, 40};
    EXPECT_EQ(differences(actualColours.view().cropped(far), expected.view().cropped(far)), "");
}

TEST(Texture, HasTheSameBytesInTilesOnTheHostAndOnADevice)
{
    opencl::Tuning tuning = Variant{.shape = opencl::Shape::Gpu}.tuning();
    // Small enough that the kernels work in several strips.
    tuning.largestBufferBytes = 300'000;
    opencl::OpenClBackend device({testQueue(), tuning, opencl::Engine::defaultCacheFolder()});
    BuiltinBackend host;
    for (const PixelFormat format : {rgb8, rgba8, grey8, greyAlpha16, rgb16}) {
        const Image source = sceneImage({150, 140}, format, 4);
        for (const int tenths : {5, 20, 47, 200}) {
            const SurfaceBlur blur = textured(85, tenths, {3, 400, Mode::Rgb, tenths == 47 ? 2 : 1});
            const Image expected = rendered(source, blur);
            const TileGrid grid(source.bounds(), {51, 47});
            for (Backend* backend : std::initializer_list<Backend*>{&host, &device}) {
                Image tiled = noiseImage(source.size(), format, 5);
                for (int index = 0; index < grid.count(); ++index)
                    backend->apply({source, grid.tile(index), tiled}, {{blur}});
                EXPECT_EQ(differences(tiled.view(), expected.view()), "")
                    << nameOf(format) << " at " << tenths;
            }
            Image whole = noiseImage(source.size(), format, 6);
            device.apply({source, source.bounds(), whole}, {{blur}});
            EXPECT_EQ(differences(whole.view(), expected.view()), "") << nameOf(format) << " at " << tenths;
        }
    }
}

} // namespace
} // namespace satin::test
