#pragma once

#include "builtin/builtin_backend.h"
#include "devices/device_health.h"
#include "devices/devices.h"
#include "devices/driver_set.h"

namespace satin {

/// One device with its worker, which applies the remedies of `DeviceHealth`. For one thread at a time.
class GuardedDevice {
public:
    using Call = std::function<void(Backend&)>;

    /// It starts nothing. `drivers` must outlive it.
    GuardedDevice(DriverSet& drivers, DeviceInfo device, NoticeHandler notify = {});

    const DeviceInfo& info() const { return m_device; }

    /// Repeats the call until it succeeds. Throws `KernelsFailed` if the device has no kernels left for it.
    /// After any other Device error, the device has been set aside.
    void run(const Call& call);

private:
    enum class Outcome { Done, Restarted, KernelsSetAside, NoKernels };

    Outcome attempt(const Call& call);
    Outcome recoverFrom(const Error& error, worker::Fault fault, const std::string& programs);
    /// Gives up on a device that cannot do even the plainest blur. It may set kernels aside to find out.
    void checkStillWorks();
    [[noreturn]] void giveUp(const Error& error, worker::Fault fault);

    DriverSet* m_drivers;
    DeviceInfo m_device;
    NoticeHandler m_notify;
    /// For the built-in engine, in place of a worker.
    std::unique_ptr<BuiltinBackend> m_builtin;
    std::unique_ptr<worker::Worker> m_worker;
    DeviceHealth m_health;
    /// What the kernels that were first set aside had failed with.
    std::optional<Error> m_kernelFailure;
};

} // namespace satin
