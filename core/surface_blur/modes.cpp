#include "surface_blur/modes.h"

#include "surface_blur/brightness.h"

namespace satin {

void blurInMode(const SurfaceBlur& pass, const Image& source, Rect rect, Image& target, const PlainBlur& blur)
{
    const View colours = source.view().cropped(rect);
    const bool grey = source.format().colourCount() == 1;
    if (pass.mode == Mode::Chroma && grey) {
        copyPixels(colours, target.edit().cropped(rect));
    } else if (pass.mode == Mode::Luma && !grey) {
        const Rect input = pass.footprint().inputFor(rect, source.size());
        const Rect inner = rect.relativeTo(input.origin());
        const Image brightness = brightnessOf(source.view().cropped(input));
        Image blurred(brightness.size(), brightness.format());
        blurred.expectWriting(inner);
        blur(brightness, inner, blurred);
        setBrightness(colours, blurred.view().cropped(inner), target.edit().cropped(rect));
    } else {
        blur(source, rect, target);
        if (pass.mode == Mode::Chroma)
            setBrightness(target.view().cropped(rect), colours, target.edit().cropped(rect));
    }
}

} // namespace satin
