#include "worker/forwarded_backend.h"

namespace satin::worker {
namespace {

int descriptorOf(const Image& image)
{
    if (!image.memory()->descriptor())
        throw Error(
            Error::Kind::Memory,
            Message("shared-memory-denied",
                    "the system grants no shared memory for the pixels (see `ulimit -f` and `ulimit -n`)"));
    return image.memory()->descriptor().get();
}

SharedImage sharedOf(const Image& image)
{
    return {image.memory()->id(), image.revision(), image.size(), image.format()};
}

/// Far more than the slowest device needs: only a hang should miss it.
Milliseconds timeAllowedFor(Rect rect, int taps)
{
    constexpr double tapsPerMillisecond = 100'000;
    return Milliseconds(static_cast<double>(rect.area()) * taps / tapsPerMillisecond);
}

} // namespace

void ForwardedBackend::prepare(PixelFormat format)
{
    m_worker.call<Timing>(PrepareRequest{format});
}

Timing ForwardedBackend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    checkEffectArguments(source, rect, effect, target);
    if (!source.memory() || !target.memory() || (effect.mask != nullptr && !effect.mask->memory()))
        return applyToCopies(source, rect, effect, target);

    target.edit();
    ApplyRequest request{sharedOf(source), sharedOf(target), rect, effect.operation, effect.blend, {},
                         effect.maskOrigin};
    std::vector descriptors{descriptorOf(source), descriptorOf(target)};
    if (effect.mask != nullptr) {
        request.mask = sharedOf(*effect.mask);
        descriptors.push_back(descriptorOf(*effect.mask));
    }
    return m_worker.call<Timing>(
        request, descriptors, timeAllowedFor(rect, costOf(effect.operation, source.format()).worstCaseTaps));
}

Timing ForwardedBackend::applyToCopies(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    const Rect input = footprintOf(effect.operation).inputFor(rect, source.size());
    const Rect inner = rect.relativeTo(input.origin());
    std::optional<Image> mask;
    if (effect.mask != nullptr)
        mask = Image::copyOf(effect.mask->view().cropped(effect.maskPart(rect)));

    Image result(input.size(), source.format());
    const Timing timing =
        apply(Image::copyOf(source.view().cropped(input)), inner,
              {effect.operation, effect.blend, mask ? &*mask : nullptr, inner.origin()}, result);
    copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
    return timing;
}

Timing ForwardedBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    return apply(source, rect, {SurfaceBlur::of(settings)}, target);
}

Tally ForwardedBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    if (!source.memory())
        return tally(Image::copyOf(source.view().cropped(rect)), Rect::of(rect.size()), settings);

    auto counts = m_worker.call<Tally>(TallyRequest{sharedOf(source), rect, settings},
                                       std::array{descriptorOf(source)}, timeAllowedFor(rect, 10));
    if (!counts.hasShapeOf(Tally::empty(source.format(), settings)))
        throw Error(Error::Kind::Device,
                    Message("driver-wrong-histograms", "the driver returned histograms of the wrong size"));
    return counts;
}

} // namespace satin::worker
