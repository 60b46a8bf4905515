#pragma once

#include "devices/driver_set.h"
#include "worker/forwarded_backend.h"

namespace satin {

/// One OpenCL device in a worker. When a call fails, it starts a new worker and repeats the call; when that
/// fails too, it sets the device aside and throws an error that names it.
class GuardedBackend final : public Backend {
public:
    GuardedBackend(std::shared_ptr<DriverSet> drivers, DeviceInfo device)
        : m_drivers(std::move(drivers)), m_device(std::move(device))
    {
    }

    /// Starts the worker now rather than at the first call.
    void connect();

    DeviceInfo device() const override { return m_device; }
    void prepare(PixelFormat format) override;
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;

private:
    /// Gives the time that went into starting workers and into calls that failed.
    Milliseconds guard(const std::function<void(Backend&)>& call);

    std::shared_ptr<DriverSet> m_drivers;
    DeviceInfo m_device;
    std::unique_ptr<worker::Worker> m_worker;
    std::optional<Stopwatch> m_sinceRestart;
};

} // namespace satin
