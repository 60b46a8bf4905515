#include "backend/backend.h"

#include "base/error.h"
#include "operation/chain.h"
#include "surface_blur/modes.h"

namespace satin {

Timing Backend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    checkEffectArguments(source, rect, effect, target);
    const std::vector<SurfaceBlur> passes = std::get<SurfaceBlur>(effect.operation).steps();
    Timing timing;
    runChain(source, rect, std::vector(passes.size(), passes[0].footprint()), target, [&](const Link& link) {
        blurInMode(passes[0], link.input, link.rect, link.output,
                   [&](const Image& from, Rect part, Image& to) {
                       timing += blur(from, part, passes[0].settings(), to);
                   });
        return true;
    });
    const View mask = effect.mask ? effect.mask->view().cropped(rect.relativeTo(effect.maskOrigin)) : View{};
    blendPixels(source.view().cropped(rect), target.view().cropped(rect), effect.blend,
                effect.mask ? &mask : nullptr, target.edit().cropped(rect));
    return timing;
}

void checkEffectArguments(const Image& source, Rect rect, const Effect& effect, const Image& target)
{
    validate(effect.operation);
    effect.blend.validate();
    checkTarget(source, rect, target);
    if (!isMeasured(effect.operation))
        throw Error(
            Error::Kind::Usage,
            Message("operation-unmeasured",
                    "the operation has a setting that is still auto; measure it on the picture first"));
    if (effect.mask != nullptr &&
        (effect.mask->format() != PixelFormat{Channels::Grey, Depth::Sixteen} ||
         !Rect{effect.maskOrigin.x, effect.maskOrigin.y, effect.mask->width(), effect.mask->height()}
              .contains(rect)))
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
