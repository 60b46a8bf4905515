#include "worker/forwarded_backend.h"

namespace satin::worker {
namespace {

int descriptorOf(const Image& image)
{
    if (!image.memory()->descriptor())
        throw Error(Error::Kind::Memory,
                    "the system grants no shared memory for the pixels (see `ulimit -f` and `ulimit -n`)");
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

Timing ForwardedBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    checkBlurArguments(source, rect, settings, target);
    if (!source.memory() || !target.memory()) {
        // The worker cannot reach borrowed pixels.
        const Rect reach = rect.grown(settings.radius).intersected(source.bounds());
        const Rect inner = rect.relativeTo(reach.origin());
        Image result(reach.size(), source.format());
        const Timing timing = blur(Image::copyOf(source.view().cropped(reach)), inner, settings, result);
        copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
        return timing;
    }

    target.edit();
    // At 8 bits no setting costs more than some hundred taps a pixel. At 16, the worst case is every tap.
    const int side = 2 * settings.radius + 1;
    const int taps = source.format().depth == Depth::Eight ? 200 : side * side;
    return m_worker.call<Timing>(BlurRequest{sharedOf(source), sharedOf(target), rect, settings},
                                 std::array{descriptorOf(source), descriptorOf(target)},
                                 timeAllowedFor(rect, taps));
}

Tally ForwardedBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    if (!source.memory())
        return tally(Image::copyOf(source.view().cropped(rect)), Rect::of(rect.size()), settings);

    auto counts = m_worker.call<Tally>(TallyRequest{sharedOf(source), rect, settings},
                                       std::array{descriptorOf(source)}, timeAllowedFor(rect, 10));
    if (!counts.hasShapeOf(Tally::empty(source.format(), settings)))
        throw Error(Error::Kind::Device, "the driver returned histograms of the wrong size");
    return counts;
}

} // namespace satin::worker
