#include "devices/guarded_device.h"

#include "backend/failed_kernels.h"
#include "worker/forwarded_backend.h"

namespace satin {

using worker::Fault;

GuardedDevice::GuardedDevice(DriverSet& drivers, DeviceInfo device, NoticeHandler notify)
    : m_drivers(&drivers), m_device(std::move(device)), m_notify(std::move(notify)),
      m_builtin(m_device.type == DeviceType::Builtin ? std::make_unique<BuiltinBackend>() : nullptr)
{
}

void GuardedDevice::run(const Call& call)
{
    if (m_builtin)
        return call(*m_builtin);
    for (Outcome outcome = attempt(call); outcome != Outcome::Done; outcome = attempt(call)) {
        // Otherwise a wholly broken device would be taken through every program that there is.
        if (outcome != Outcome::Restarted)
            checkStillWorks();
        if (outcome == Outcome::NoKernels) {
            const Error cause = m_kernelFailure.value_or(KernelsFailed());
            throw KernelsFailed(Message("device-lacks-kernels",
                                        "the device \"%1\" cannot run these settings: %2", m_device.name,
                                        cause.message()),
                                cause.details());
        }
    }
}

GuardedDevice::Outcome GuardedDevice::attempt(const Call& call)
try {
    if (!m_worker || m_worker->isInherited()) {
        m_worker = m_drivers->connect(m_device);
        if (m_notify) {
            m_worker->whenBuildIsSlow([notify = m_notify, name = m_device.name] {
                notify({Message(
                    "build-is-slow",
                    "the driver of \"%1\" is slow to compile its kernels; the built-in engine needs none",
                    name)});
            });
        }
    }
    worker::ForwardedBackend forwarded(*m_worker, m_device);
    call(forwarded);
    if (m_health.state() == DeviceHealth::State::Rebuilding)
        m_drivers->kernelCache().noteRebuilt();
    m_health.noteSuccess();
    return Outcome::Done;
} catch (const KernelsFailed&) {
    return Outcome::NoKernels;
} catch (const worker::DriverError& error) {
    return recoverFrom(error, error.fault(), error.programs());
} catch (const Error& error) {
    if (error.kind() == Error::Kind::Usage)
        throw;
    return recoverFrom(error, Fault::Outside, {});
}

GuardedDevice::Outcome GuardedDevice::recoverFrom(const Error& error, Fault fault,
                                                  const std::string& programs)
{
    using enum DeviceHealth::Remedy;
    m_worker.reset();
    if (m_drivers->isShutDown())
        giveUp(error, Fault::Outside);
    switch (m_health.noteFailure(fault, DeviceHealth::Clock::now())) {
    case RestartWithEmptyCache:
        m_drivers->kernelCache().discard();
        return Outcome::Restarted;
    case Restart:
        return Outcome::Restarted;
    case SetKernelsAside:
        m_drivers->setKernelAside(m_device, programs, error.message());
        m_kernelFailure = m_kernelFailure.value_or(error);
        return Outcome::KernelsSetAside;
    case SetDeviceAside:
        break;
    }
    giveUp(error, fault);
}

void GuardedDevice::checkStillWorks()
{
    const Image source({16, 16}, {Channels::Rgb, Depth::Eight});
    Image target(source.size(), source.format());
    const auto blur = [&](Backend& backend) {
        backend.apply({source, source.bounds(), target}, {{SurfaceBlur{.radius = 2}}});
    };
    for (Outcome outcome = attempt(blur); outcome != Outcome::Done; outcome = attempt(blur)) {
        if (outcome == Outcome::NoKernels)
            giveUp(m_kernelFailure.value_or(KernelsFailed()), Fault::Driver);
    }
}

void GuardedDevice::giveUp(const Error& error, Fault fault)
{
    m_worker.reset();
    m_drivers->setAside(m_device, error.message(), /*lasting=*/fault != Fault::Outside);
    throw Error(Error::Kind::Device,
                Message("device-failed", "the device \"%1\" failed: %2", m_device.name, error.message()),
                error.details());
}

} // namespace satin
