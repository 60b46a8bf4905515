#include "worker/forwarded_backend.h"

#include "operation/chain.h"
#include "platform/socket.h"

#include <list>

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

/// Far more than the slowest device needs: only a hang should miss it.
Milliseconds timeAllowedFor(Rect rect, int taps)
{
    constexpr double tapsPerMillisecond = 100'000;
    return Milliseconds(static_cast<double>(rect.area()) * taps / tapsPerMillisecond);
}

void checkShape(bool isRight)
{
    if (!isRight)
        throw DriverError(Fault::Driver, Message("driver-wrong-histograms",
                                                 "the driver returned histograms of the wrong size"));
}

} // namespace

void ForwardedBackend::prepare(PixelFormat format)
{
    m_worker.call<Timing>(PrepareRequest{format});
}

Timing ForwardedBackend::apply(const HostTask& task, const Chain& effects)
{
    checkChain(task, effects);
    const auto& [source, rect, target, origin] = task;
    const auto hasMask = [](const Effect& effect) { return effect.mask != nullptr; };
    if (2 + std::ranges::count_if(effects, hasMask) > std::ptrdiff_t{platform::mostDescriptorsSent})
        return applyInTurn(task, effects);
    const auto borrowsMask = [&](const Effect& effect) { return hasMask(effect) && !effect.mask->memory(); };
    if (!source.memory() || !target.memory() || std::ranges::any_of(effects, borrowsMask))
        return applyToCopies(task, effects);

    target.edit();
    ApplyRequest request{m_worker.share(source), m_worker.share(target), rect, origin};
    std::vector descriptors{descriptorOf(source), descriptorOf(target)};
    int taps = 0;
    for (const Effect& effect : effects) {
        request.effects.push_back({effect.operation, effect.blend, {}, effect.maskOrigin});
        taps += costOf(effect.operation, source.format()).worstCaseTaps;
        if (hasMask(effect)) {
            request.effects.back().mask = m_worker.share(*effect.mask);
            descriptors.push_back(descriptorOf(*effect.mask));
        }
    }
    return m_worker.call<Timing>(request, descriptors, timeAllowedFor(rect, taps));
}

Timing ForwardedBackend::applyToCopies(const HostTask& task, Chain effects)
{
    const auto& [source, rect, target, origin] = task;
    const std::vector<Footprint> footprints = footprintsOf(effects);
    const std::vector<Rect> rects = outputsFor(footprints, rect, source.size());
    std::list<Image> masks;
    for (std::size_t index = 0; index < effects.size(); ++index) {
        Effect& effect = effects[index];
        const Rect written = task.in(rects[index]).pictureRect();
        if (effect.mask != nullptr)
            effect.mask =
                &masks.emplace_back(Image::copyOf(effect.mask->view().cropped(effect.maskPart(written))));
        effect.maskOrigin = written.origin();
    }

    const Rect input = footprintOf(footprints).inputFor(rect, source.size());
    const Rect inner = rect.relativeTo(input.origin());
    Image result(input.size(), source.format());
    const Timing timing =
        apply({Image::copyOf(source.view().cropped(input)), inner, result, origin + input.origin()}, effects);
    copyPixels(result.view().cropped(inner), target.edit().cropped(rect));
    return timing;
}

Timing ForwardedBackend::applyInTurn(const HostTask& task, const Chain& effects)
{
    Timing timing;
    runChain(task, footprintsOf(effects), [&](std::size_t index, const HostTask& share) {
        timing += apply(share, {effects[index]});
        return true;
    });
    return timing;
}

Tally ForwardedBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    checkRegion(source, rect);
    if (!source.memory())
        return tally(Image::copyOf(source.view().cropped(rect)), Rect::of(rect.size()), settings);

    auto counts = m_worker.call<Tally>(TallyRequest{m_worker.share(source), rect, settings},
                                       std::array{descriptorOf(source)}, timeAllowedFor(rect, 10));
    checkShape(counts.hasShapeOf(Tally::empty(source.format(), settings)));
    return counts;
}

Waveform ForwardedBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    checkRegion(source, rect);
    if (!source.memory())
        return waveform(Image::copyOf(source.view().cropped(rect)), Rect::of(rect.size()), settings);

    settings.validate();
    // A parade of so many takes 6 MB, and a channel refuses a message of over 16.
    constexpr int mostColumns = 2048;
    Waveform counts = Waveform::empty(source.format(), rect.width, settings);
    for (int column = 0; column < counts.columns(); column += mostColumns) {
        const Rect part = rect.intersected({rect.x + column * settings.columnWidth, rect.y,
                                            mostColumns * settings.columnWidth, rect.height});
        const auto reply =
            m_worker.call<Waveform>(WaveformRequest{m_worker.share(source), part, settings},
                                    std::array{descriptorOf(source)}, timeAllowedFor(part, 10));
        const Waveform shape = Waveform::empty(source.format(), part.width, settings);
        checkShape(reply.planes == shape.planes && reply.counts.size() == shape.counts.size());
        counts.add(reply, column);
    }
    return counts;
}

} // namespace satin::worker
