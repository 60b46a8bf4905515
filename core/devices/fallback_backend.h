#pragma once

#include "base/error.h"
#include "devices/devices.h"

namespace satin {

/// Starts a usable device, or the built-in engine. Throws if the device fails.
std::unique_ptr<Backend> startDevice(const std::shared_ptr<DriverSet>& drivers, const DeviceInfo& device);

/// A backend that, when its device fails, says so and finishes on the best one left. The last is the built-in
/// engine.
class FallbackBackend final : public Backend {
public:
    using Start = std::function<std::unique_ptr<Backend>()>;

    /// `first` makes the backend to begin with, and may fail like any later call.
    FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify);

    DeviceInfo device() const override { return m_current->device(); }
    void prepare(PixelFormat format) override;
    Timing blur(const Image& source, Rect rect, BlurSettings settings, Image& target) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;

private:
    /// Gives the time that went into devices that failed.
    Milliseconds persist(const std::function<void()>& call);
    void moveOn(Error error);

    std::shared_ptr<DriverSet> m_drivers;
    NoticeHandler m_notify;
    std::unique_ptr<Backend> m_current;
};

} // namespace satin
