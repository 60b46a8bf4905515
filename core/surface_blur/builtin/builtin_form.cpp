#include "surface_blur/builtin/builtin_form.h"

#include "base/parallel.h"
#include "image/picture_of.h"
#include "kernels/surface_blur/cpu/tile.h"
#include "surface_blur/brightness.h"

namespace satin {
namespace builtin {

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
    const PixelFormat format = source.format;
    const kernels::CpuBlur opaque = cpuBlurFor({settings, format, false}, m_choice);
    const kernels::CpuBlur transparent = cpuBlurFor({settings, format, true}, m_choice);
    const TileGrid grid = tilesFor(transparent, rect, threads);
    const kernels::Picture picture = pictureOf(source);
    const auto blurTile = [&](int index, int slot) {
        const Rect tile = grid.tile(index);
        const kernels::CpuBlur& blur =
            isOpaque(source.cropped(tile.grown(settings.radius).intersected(source.bounds()))) ? opaque
                                                                                               : transparent;
        const kernels::TileLayout layout = layoutFor(blur, format, grid.tileSize);
        std::vector<Vector>& scratch = m_scratch[slot];
        scratch.resize(std::max(scratch.size(), layout.scratchBytes / sizeof(Vector)));
        m_blurTile(blur, picture,
                   {tile.x, tile.y, tile.width, tile.height, layout,
                    reinterpret_cast<std::uint8_t*>(scratch.data())},
                   target.cropped(tile).row<std::uint8_t>(0),
                   static_cast<std::int64_t>(target.stride / format.bytesPerSample()));
    };
    parallelFor(grid.count(), blurTile, threads);
}

} // namespace builtin

std::unique_ptr<BuiltinForm<SurfaceBlur>> SurfaceBlur::builtinForm()
{
    return std::make_unique<builtin::SurfaceBlurForm>();
}

} // namespace satin
