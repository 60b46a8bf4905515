#include "devices/guarded_backend.h"

#include "builtin/builtin_backend.h"

namespace satin {

Milliseconds GuardedBackend::persist(const Call& call)
{
    // A driver may lose its device each time a laptop sleeps. So one that has worked this long since its
    // restart may be restarted again.
    constexpr std::chrono::minutes probation(10);
    const Stopwatch watch;
    for (bool restarted = false;; restarted = true) {
        try {
            if (!m_worker || m_worker->isInherited())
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
            m_drivers->setAsideFor(m_device, error.message(), driversFault);
            throw Error(
                Error::Kind::Device,
                Message("device-failed", "the device \"%1\" failed: %2", m_device.name, error.message()),
                error.details());
        }
    }
}

void GuardedBackend::connect()
{
    persist([](Backend&) {});
}

std::unique_ptr<Backend> startDevice(const std::shared_ptr<DriverSet>& drivers, const DeviceInfo& device)
{
    if (device.type == DeviceType::Builtin)
        return std::make_unique<BuiltinBackend>();
    auto backend = std::make_unique<GuardedBackend>(drivers, device);
    backend->connect();
    return backend;
}

} // namespace satin
