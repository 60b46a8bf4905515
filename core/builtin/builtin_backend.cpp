#include "builtin/builtin_backend.h"

#include "base/parallel.h"
#include "builtin/counting.h"
#include "image/tile_grid.h"
#include "surface_blur/builtin/direct_sums.h"
#include "surface_blur/builtin/level_sums.h"

#include <unistd.h>

namespace satin {
namespace {

constexpr int largestDirectRadius = 6;

template <typename Sample>
void storeChannel(const builtin::TileChannel& tile, int channel, const MutableView& target)
{
    const int step = target.format.channelCount();
    const int width = tile.size.width;
    const int radius = tile.plan.radius;
    for (int y = 0; y < tile.size.height; ++y) {
        const std::uint16_t* results = tile.results + y * width;
        const std::uint16_t* alphas = tile.plan.weighsAlpha ? tile.alphas.row(y + radius) + radius : nullptr;
        Sample* out = target.row<Sample>(y) + channel;
        for (int x = 0; x < width; ++x) {
            if (alphas == nullptr || alphas[x] != 0)
                out[x * step] = static_cast<Sample>(results[x]);
        }
    }
}

} // namespace

DeviceInfo BuiltinBackend::info()
{
    DeviceInfo device;
    device.id = "builtin";
    device.name = "Built-in engine";
    device.platform = "Without OpenCL";
    device.vendor = "Satin";
    device.version = device.driverVersion = SATIN_VERSION;
    device.computeUnits = coreCount();
    device.memoryBytes = device.largestBufferBytes =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    device.sharesHostMemory = true;
    return device;
}

Timing BuiltinBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    checkBlurArguments(source, rect, settings, target);
    const Stopwatch watch;
    const int threads = coreCount();
    m_scratch.resize(threads);
    // Large tiles waste less on their margins, but every core should get some.
    const int height = std::clamp(piecesOf(rect.height, threads), std::max(32, settings.radius),
                                  std::max(128, 5 * settings.radius));
    const TileGrid grid(rect, {8 * builtin::directRun, height});
    const MutableView pixels = target.edit();
    parallelFor(
        grid.count(),
        [&](int index, int slot) {
            blurTile(source.view(), grid.tile(index), settings, pixels, m_scratch[slot]);
        },
        threads);
    return {.compute = watch.elapsed()};
}

void BuiltinBackend::blurTile(const View& source, Rect tile, BlurSettings settings, const MutableView& target,
                              Scratch& scratch) const
{
    const PixelFormat format = source.format;
    Rect reach = tile.grown(settings.radius);
    const BlurPlan plan(settings, format, !isOpaque(source.cropped(reach.intersected(source.bounds()))));
    const Method method = plan.requiredMethod().value_or(
        m_method.value_or(settings.radius <= largestDirectRadius ? Method::Direct : Method::Levels));
    reach.width = method == Method::Direct ? roundedUp(tile.width, builtin::directRun) + 2 * settings.radius
                                           : roundedUp(reach.width + 1, builtin::levelStrip);

    // This copies alpha, and the colour of fully transparent pixels.
    for (int y = 0; format.hasAlpha() && y < tile.height; ++y)
        std::copy_n(source.cropped(tile).row(y), source.cropped(tile).rowBytes(),
                    target.cropped(tile).row(y));
    if (plan.weighsAlpha)
        scratch.alphas.load(source, reach, format.colourCount());

    scratch.results.resize(tile.area());
    const builtin::TileChannel work{plan, tile.size(), scratch.values, scratch.alphas,
                                    scratch.results.data()};
    for (int channel = 0; channel < format.colourCount(); ++channel) {
        scratch.values.load(source, reach, channel);
        if (method == Method::Direct)
            builtin::sumDirectly(work);
        else
            builtin::sumByLevel(work, scratch.sums);
        withSampleType(format.depth, [&]<typename Sample>(Sample) {
            storeChannel<Sample>(work, channel, target.cropped(tile));
        });
    }
}

Tally BuiltinBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    settings.weights.validate();
    return builtin::countPixels(source.view().cropped(rect), settings);
}

} // namespace satin
