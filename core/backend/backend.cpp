#include "backend/backend.h"

#include "backend/host_effect.h"
#include "base/error.h"
#include "surface_blur/modes.h"

namespace satin {

Timing Backend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    Timing timing;
    applyOnHost(source, rect, effect, target,
                [&](const Operation& step, const Image& input, Rect part, Image& output) {
                    if (const auto* pass = std::get_if<SurfaceBlur>(&step)) {
                        blurInMode(*pass, input, part, output, [&](const Image& from, Rect area, Image& to) {
                            timing += blur(from, area, pass->settings(), to);
                        });
                    } else {
                        std::visit(
                            [&](const auto& kind) { kind.builtinForm()->run(kind, input, part, output); },
                            step);
                    }
                });
    return timing;
}

void checkEffectArguments(const Image& source, Rect rect, const Effect& effect, const Image& target)
{
    checkReady(effect.operation);
    effect.blend.validate();
    checkTarget(source, rect, target);
    if (effect.mask != nullptr && (effect.mask->format() != PixelFormat{Channels::Grey, Depth::Sixteen} ||
                                   !effect.mask->bounds().contains(effect.maskPart(rect))))
        throw Error(Error::Kind::Usage,
                    Message("mask-misplaced", "the mask must be 16-bit grey, and cover the region"));
}

void checkBlurArguments(const Image& source, Rect rect, BlurSettings settings, const Image& target)
{
    settings.validate();
    checkTarget(source, rect, target);
}

void checkTarget(const Image& source, Rect rect, const Image& target)
{
    checkRegion(source, rect);
    if (target.size() != source.size() || target.format() != source.format())
        throw Error(Error::Kind::Usage,
                    Message("target-unalike", "the target must have the source's size and format"));
    if (target.view().data == source.view().data)
        throw Error(Error::Kind::Usage,
                    Message("target-is-source", "an image cannot be filtered onto itself"));
}

void checkRegion(const Image& image, Rect rect)
{
    if (rect.empty() || !image.bounds().contains(rect)) {
        throw Error(Error::Kind::Usage,
                    Message("region-outside",
                            "the region %1,%2,%3,%4 is not inside the image, which is %5 x %6", rect.x,
                            rect.y, rect.width, rect.height, image.width(), image.height()));
    }
}

} // namespace satin
