#include "devices/guarded_backend.h"

namespace satin {

Milliseconds GuardedBackend::guard(const std::function<void(Backend&)>& call)
{
    // A device that has worked this long since its restart earns another: every sleep of a laptop may cost
    // one.
    constexpr std::chrono::minutes probation(10);
    const Stopwatch watch;
    for (bool restarted = false;; restarted = true) {
        try {
            if (!m_worker)
                m_drivers->connect(m_device, m_worker);
            const Milliseconds lost = watch.elapsed();
            worker::ForwardedBackend forwarded(*m_worker, m_device);
            call(forwarded);
            return lost;
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::Usage)
                throw;
            const auto failed = std::move(m_worker);
            if (!restarted && !m_drivers->isShutDown() &&
                (!m_sinceRestart || m_sinceRestart->elapsed() > probation)) {
                m_sinceRestart.emplace();
                continue;
            }
            // Too little memory, or a kill from outside, may well be over by the next start.
            const bool driversFault = error.kind() == Error::Kind::Device && failed && !failed->wasKilled();
            m_drivers->setAside(m_device, error.what(), driversFault);
            throw Error(Error::Kind::Device, "the device \"" + m_device.name + "\" failed: " + error.what(),
                        error.details());
        }
    }
}

void GuardedBackend::connect()
{
    guard([](Backend&) {});
}

void GuardedBackend::prepare(PixelFormat format)
{
    guard([&](Backend& backend) { backend.prepare(format); });
}

Timing GuardedBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    Timing timing;
    const Milliseconds lost =
        guard([&](Backend& backend) { timing = backend.blur(source, rect, settings, target); });
    timing.setup += lost;
    return timing;
}

Tally GuardedBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    guard([&](Backend& backend) { counts = backend.tally(source, rect, settings); });
    return counts;
}

} // namespace satin
