#pragma once

#include "devices/driver_set.h"
#include "devices/persistent_backend.h"
#include "worker/forwarded_backend.h"

namespace satin {

/// One OpenCL device in a worker. When a call fails, it starts a new worker and repeats the call; when that
/// fails too, it sets the device aside and throws an error that names it.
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

    std::shared_ptr<DriverSet> m_drivers;
    DeviceInfo m_device;
    std::unique_ptr<worker::Worker> m_worker;
    std::optional<Stopwatch> m_sinceRestart;
};

/// Starts a usable device, or the built-in engine. Throws if the device fails.
std::unique_ptr<Backend> startDevice(const std::shared_ptr<DriverSet>& drivers, const DeviceInfo& device);

} // namespace satin
