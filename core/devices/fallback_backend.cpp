#include "devices/fallback_backend.h"

#include "builtin/builtin_backend.h"
#include "devices/guarded_backend.h"

namespace satin {

std::unique_ptr<Backend> startDevice(const std::shared_ptr<DriverSet>& drivers, const DeviceInfo& device)
{
    if (device.type == DeviceType::Builtin)
        return std::make_unique<BuiltinBackend>();
    auto backend = std::make_unique<GuardedBackend>(drivers, device);
    backend->connect();
    return backend;
}

FallbackBackend::FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify)
    : m_drivers(std::move(drivers)), m_notify(std::move(notify))
{
    persist([&] {
        if (!m_current)
            m_current = first();
    });
}

void FallbackBackend::moveOn(Error error)
{
    for (;;) {
        // A device that fails is set aside, so the best one is never the same twice.
        const DeviceInfo next = m_drivers->devices().front();
        const std::string place = next.type == DeviceType::Builtin ? "without OpenCL, on the built-in engine"
                                                                   : "on \"" + next.name + "\"";
        m_notify({std::string(error.what()) + "; continuing " + place, error.details()});
        try {
            m_current = startDevice(m_drivers, next);
            return;
        } catch (const Error& another) {
            if (m_drivers->isShutDown())
                throw;
            error = another;
        }
    }
}

Milliseconds FallbackBackend::persist(const std::function<void()>& call)
{
    for (const Stopwatch watch;;) {
        try {
            const Milliseconds lost = watch.elapsed();
            call();
            return lost;
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::Device || m_drivers->isShutDown())
                throw;
            moveOn(error);
        }
    }
}

void FallbackBackend::prepare(PixelFormat format)
{
    persist([&] { m_current->prepare(format); });
}

Timing FallbackBackend::blur(const Image& source, Rect rect, BlurSettings settings, Image& target)
{
    Timing timing;
    const Milliseconds lost = persist([&] { timing = m_current->blur(source, rect, settings, target); });
    timing.setup += lost;
    return timing;
}

Tally FallbackBackend::tally(const Image& source, Rect rect, const TallySettings& settings)
{
    Tally counts;
    persist([&] { counts = m_current->tally(source, rect, settings); });
    return counts;
}

} // namespace satin
