#include "backend/backend.h"

#include "base/error.h"
#include "operation/chain.h"
#include "statistics/host_waveform.h"

namespace satin {

Waveform Backend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    checkRegion(source, rect);
    settings.validate();
    return countWaveform(source.view().cropped(rect), settings);
}

void checkChain(const HostTask& task, const Chain& effects)
{
    if (effects.empty())
        throw Error(Error::Kind::Usage, Message("chain-empty", "a chain needs at least one effect"));
    for (const Effect& effect : effects) {
        checkReady(effect.operation);
        effect.blend.validate();
    }
    checkTarget(task.source, task.rect, task.target);
    const std::vector<Rect> rects = outputsFor(footprintsOf(effects), task.rect, task.source.size());
    for (std::size_t index = 0; index < effects.size(); ++index) {
        const Image* mask = effects[index].mask;
        if (mask != nullptr &&
            (mask->format() != PixelFormat{Channels::Grey, Depth::Sixteen} ||
             !mask->bounds().contains(effects[index].maskPart(task.in(rects[index]).pictureRect()))))
            throw Error(Error::Kind::Usage,
                        Message("mask-misplaced", "the mask must be 16-bit grey, and cover the region"));
    }
}

void checkTarget(const Image& source, Rect rect, const Image& target)
{
    checkRegion(source, rect);
    if (target.size() != source.size() || target.format() != source.format())
        throw Error(Error::Kind::Usage,
                    Message("target-unalike", "the target must have the source's size and format"));
    if (target.view().data == source.view().data)
        throw Error(Error::Kind::Usage,
                    Message("target-is-source", "a picture cannot be filtered onto itself"));
}

void checkRegion(const Image& image, Rect rect)
{
    if (rect.empty() || !image.bounds().contains(rect)) {
        throw Error(Error::Kind::Usage,
                    Message("region-outside",
                            "the region %1,%2,%3,%4 is not inside the picture, which is %5 x %6", rect.x,
                            rect.y, rect.width, rect.height, image.width(), image.height()));
    }
}

} // namespace satin
