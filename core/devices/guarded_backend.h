#pragma once

#include "devices/driver_set.h"
#include "devices/persistent_backend.h"
#include "worker/forwarded_backend.h"

namespace satin {

/// One OpenCL device in a worker. When a call fails, it starts a new worker and repeats the call. When that
/// fails too in a kernel's build or test, it sets that kernel aside, and another shape takes over. When none
/// is left, the call throws an error that `isAboutFailedKernels`. For any other failure, or if the device
/// cannot do even the plainest blur, it sets the device aside and throws an error that names it.
class GuardedBackend final : public PersistentBackend {
public:
    GuardedBackend(std::shared_ptr<DriverSet> drivers, DeviceInfo device)
        : m_drivers(std::move(drivers)), m_device(std::move(device))
    {
    }

    /// Starts the worker now rather than at the first call.
    void connect();

    DeviceInfo device() const override { return m_device; }

private:
    Milliseconds persist(const Call& call) override;
    /// Gives false if the call is to be repeated, as the device has been restarted or a kernel set aside.
    bool attempt(const Call& call);
    void recoverFrom(const Error& error);
    /// Whether the device can do anything at all. It may set kernels aside to find out.
    bool passesProbe();
    [[noreturn]] void giveUp(const Error& error, bool lasting);

    std::shared_ptr<DriverSet> m_drivers;
    DeviceInfo m_device;
    std::unique_ptr<worker::Worker> m_worker;
    std::optional<Stopwatch> m_sinceRestart;
    /// What the kernel that was first set aside had failed with.
    std::optional<Error> m_kernelFailure;
    /// Since the last restart.
    bool m_hasWorked = false;
    /// Whether the cache was discarded for the last restart, and nothing has failed since.
    bool m_suspectsCache = false;
};

/// Starts a usable device, or the built-in engine. Throws if the device fails.
std::unique_ptr<Backend> startDevice(const std::shared_ptr<DriverSet>& drivers, const DeviceInfo& device);

} // namespace satin
