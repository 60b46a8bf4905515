#include "devices/persistent_backend.h"

namespace satin {

void PersistentBackend::prepare(PixelFormat format)
{
    persist([&](Backend& backend) { backend.prepare(format); });
}

Timing PersistentBackend::apply(const Image& source, Rect rect, const Effect& effect, Image& target)
{
    Timing timing;
    const Milliseconds lost =
        persist([&](Backend& backend) { timing = backend.apply(source, rect, effect, target); });
    timing.setup += lost;
    return timing;
}

Timing PersistentBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    return apply(source, rect, {SurfaceBlur::of(settings)}, target);
}

Tally PersistentBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    persist([&](Backend& backend) { counts = backend.tally(source, rect, settings); });
    return counts;
}

} // namespace satin
