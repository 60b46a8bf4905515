#include "backend/backend.h"

#include "backend/host_effect.h"
#include "base/error.h"
#include "statistics/host_waveform.h"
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

Timing Backend::applyChain(const Image& source, Rect rect, Chain effects, Image& target)
{
    checkChainArguments(source, rect, effects, target);
    Timing timing;
    runChain(source, rect, footprintsOf(effects), target, [&](const Link& link) {
        Effect effect = effects[link.index];
        effect.maskOrigin = {effect.maskOrigin.x - link.origin.x, effect.maskOrigin.y - link.origin.y};
        timing += apply(link.input, link.rect, effect, link.output);
        return true;
    });
    return timing;
}

Waveform Backend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    checkRegion(source, rect);
    settings.validate();
    return countWaveform(source.view().cropped(rect), settings);
}

Timing ChainBackend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    return applyChain(source, rect, {&effect, 1}, target);
}

Timing ChainBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    return apply(source, rect, {SurfaceBlur::of(settings)}, target);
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

void checkChainArguments(const Image& source, Rect rect, Chain effects, const Image& target)
{
    if (effects.empty())
        throw Error(Error::Kind::Usage, Message("chain-empty", "a chain needs at least one effect"));
    // The footprints of wrong settings mean nothing.
    for (const Effect& effect : effects)
        checkReady(effect.operation);
    const std::vector<Rect> rects = outputsFor(footprintsOf(effects), rect, source.size());
    for (std::size_t index = effects.size(); index-- > 0;)
        checkEffectArguments(source, rects[index], effects[index], target);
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
