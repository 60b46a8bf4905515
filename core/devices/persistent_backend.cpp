#include "devices/persistent_backend.h"

namespace satin {

void PersistentBackend::prepare(PixelFormat format)
{
    persist([&](Backend& backend) { backend.prepare(format); });
}

Timing PersistentBackend::applyChain(const Image& source, Rect rect, Chain effects, Image& target)
{
    Timing timing;
    const Milliseconds lost =
        persist([&](Backend& backend) { timing = backend.applyChain(source, rect, effects, target); });
    timing.setup += lost;
    return timing;
}

Tally PersistentBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    persist([&](Backend& backend) { counts = backend.tally(source, rect, settings); });
    return counts;
}

Waveform PersistentBackend::waveform(const Image& source, Rect rect, const WaveformSettings& settings)
{
    Waveform counts;
    persist([&](Backend& backend) { counts = backend.waveform(source, rect, settings); });
    return counts;
}

} // namespace satin
