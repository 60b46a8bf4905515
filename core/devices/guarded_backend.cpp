#include "devices/guarded_backend.h"

#include "backend/failed_kernels.h"
#include "builtin/builtin_backend.h"

namespace satin {

Milliseconds GuardedBackend::persist(const Call& call)
{
    const Stopwatch watch;
    Milliseconds lost{};
    const auto timedCall = [&](Backend& backend) {
        lost = watch.elapsed();
        call(backend);
    };
    try {
        while (!attempt(timedCall)) {
            // Otherwise a wholly broken device would be taken through every program that there is.
            if (m_kernelFailure && !passesProbe())
                throw failedKernelsError();
        }
    } catch (const Error& error) {
        if (!isAboutFailedKernels(error))
            throw;
        const Error cause = m_kernelFailure.value_or(error);
        if (!passesProbe())
            giveUp(cause, true);
        throw Error(Error::Kind::Device,
                    Message("device-lacks-kernels", "the device \"%1\" cannot run these settings: %2",
                            m_device.name, cause.message()),
                    cause.details());
    }
    return lost;
}

bool GuardedBackend::attempt(const Call& call)
try {
    if (!m_worker || m_worker->isInherited())
        m_drivers->connect(m_device, m_worker);
    worker::ForwardedBackend forwarded(*m_worker, m_device);
    call(forwarded);
    m_hasWorked = true;
    if (std::exchange(m_suspectsCache, false))
        m_drivers->kernelCache().noteRebuilt();
    return true;
} catch (const Error& error) {
    if (error.kind() == Error::Kind::Usage || isAboutFailedKernels(error))
        throw;
    recoverFrom(error);
    return false;
}

void GuardedBackend::recoverFrom(const Error& error)
{
    // A driver may lose its device each time a laptop sleeps. So one that has worked this long since its
    // restart may be restarted again.
    constexpr std::chrono::minutes probation(10);
    const auto failed = std::move(m_worker);
    // Too little memory, or a kill from outside, may well be over by the next start.
    const bool driversFault = error.kind() == Error::Kind::Device && failed && !failed->wasKilled();
    const bool kernelsFault = driversFault && !failed->hasHung() && !failed->trial().empty();
    m_suspectsCache = false;
    if (m_drivers->isShutDown())
        giveUp(error, false);

    if (!m_sinceRestart || (m_sinceRestart->elapsed() > probation && m_hasWorked)) {
        m_sinceRestart.emplace();
        m_hasWorked = false;
        m_suspectsCache = kernelsFault;
        if (m_suspectsCache)
            m_drivers->kernelCache().discard();
    } else if (kernelsFault) {
        m_drivers->setKernelAside(m_device, failed->trial(), error.message());
        m_kernelFailure = m_kernelFailure.value_or(error);
    } else {
        giveUp(error, driversFault);
    }
}

bool GuardedBackend::passesProbe()
try {
    const Image source({16, 16}, {Channels::Rgb, Depth::Eight});
    Image target(source.size(), source.format());
    while (
        !attempt([&](Backend& backend) { backend.blur(source, source.bounds(), {.radius = 2}, target); })) {
    }
    return true;
} catch (const Error& error) {
    if (!isAboutFailedKernels(error))
        throw;
    return false;
}

void GuardedBackend::giveUp(const Error& error, bool lasting)
{
    m_worker.reset();
    m_drivers->setAsideFor(m_device, error.message(), lasting);
    throw Error(Error::Kind::Device,
                Message("device-failed", "the device \"%1\" failed: %2", m_device.name, error.message()),
                error.details());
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
