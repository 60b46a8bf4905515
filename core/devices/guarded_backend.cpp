#include "devices/guarded_backend.h"

#include "builtin/builtin_backend.h"

namespace satin {

Milliseconds GuardedBackend::retry(const Call& call)
{
    // A driver may lose its device each time a laptop sleeps. So one that has worked this long since its
    // restart may be restarted again.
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
    retry([](Backend&) {});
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
