#include "surface_blur/builtin/builtin_form.h"

#include "base/parallel.h"
#include "image/tile_grid.h"
#include "surface_blur/brightness.h"
#include "surface_blur/builtin/direct_sums.h"
#include "surface_blur/builtin/level_sums.h"

namespace satin {
namespace builtin {
namespace {

constexpr int largestDirectRadius = 6;

template <typename Sample>
void storeChannel(const TileChannel& tile, int channel, const MutableView& target)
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

void SurfaceBlurForm::run(const SurfaceBlur& step, const HostTask& task)
{
    const View source = task.source.view();
    const MutableView target = task.target.edit();
    const Rect rect = task.rect;
    const bool isGrey = source.format.colourCount() == 1;
    if (step.mode == Mode::Chroma && isGrey) {
        copyPixels(source.cropped(rect), target.cropped(rect));
    } else if (step.mode == Mode::Luma && !isGrey) {
        const Rect input = step.footprint().inputFor(rect, source.size);
        const Rect inner = rect.relativeTo(input.origin());
        const Image brightness = brightnessOf(source.cropped(input));
        Image blurred(brightness.size(), brightness.format());
        blurred.expectWriting(inner);
        blur(brightness.view(), inner, step.settings(), blurred.edit());
        setBrightness(source.cropped(rect), blurred.view().cropped(inner), target.cropped(rect));
    } else {
        blur(source, rect, step.settings(), target);
        if (step.mode == Mode::Chroma)
            setBrightness(target.readOnly().cropped(rect), source.cropped(rect), target.cropped(rect));
    }
}

void SurfaceBlurForm::blur(const View& source, Rect rect, BlurSettings settings, const MutableView& target)
{
    const int threads = coreCount();
    m_scratch.resize(threads);
    const TileGrid grid = tilesForCores(rect, largestLevelTile(settings.radius), threads);
    parallelFor(
        grid.count(),
        [&](int index, int slot) { blurTile(source, grid.tile(index), settings, target, m_scratch[slot]); },
        threads);
}

void SurfaceBlurForm::blurTile(const View& source, Rect tile, BlurSettings settings,
                               const MutableView& target, Scratch& scratch) const
{
    const PixelFormat format = source.format;
    Rect input = tile.grown(settings.radius);
    const BlurPlan plan(settings, format, !isOpaque(source.cropped(input.intersected(source.bounds()))));
    if (const auto bytes = byteArgumentsFor(plan, m_method))
        return scratch.bytes.blur(source, tile, *bytes, target);

    const BlurMethod method = plan.requiredMethod().value_or(
        m_method.value_or(settings.radius <= largestDirectRadius ? BlurMethod::Direct : BlurMethod::Levels));
    input.width = method == BlurMethod::Direct ? roundedUp(tile.width, directRun) + 2 * settings.radius
                                               : roundedUp(input.width + 1, levelStrip);

    // This copies alpha, and the colour of fully transparent pixels.
    for (int y = 0; format.hasAlpha() && y < tile.height; ++y)
        std::copy_n(source.cropped(tile).row(y), source.cropped(tile).rowBytes(),
                    target.cropped(tile).row(y));
    if (plan.weighsAlpha)
        scratch.alphas.load(source, input, format.colourCount());

    scratch.results.resize(tile.area());
    const TileChannel work{plan, tile.size(), scratch.values, scratch.alphas, scratch.results.data()};
    for (int channel = 0; channel < format.colourCount(); ++channel) {
        scratch.values.load(source, input, channel);
        if (method == BlurMethod::Direct)
            sumDirectly(work);
        else
            sumByLevel(work, scratch.sums);
        withSampleType(format.depth, [&]<typename Sample>(Sample) {
            storeChannel<Sample>(work, channel, target.cropped(tile));
        });
    }
}

} // namespace builtin

std::unique_ptr<BuiltinForm<SurfaceBlur>> SurfaceBlur::builtinForm()
{
    return std::make_unique<builtin::SurfaceBlurForm>();
}

} // namespace satin
