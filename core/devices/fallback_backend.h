#pragma once

#include "devices/devices.h"
#include "devices/guarded_backend.h"

namespace satin {

/// A backend that, when its device fails, says so and finishes on the best one left. The last is the built-in
/// engine.
class FallbackBackend final : public PersistentBackend {
public:
    using Start = std::function<std::unique_ptr<Backend>()>;

    /// `first` makes the backend to begin with, and may fail like any later call.
    FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify);

    DeviceInfo device() const override { return m_current->device(); }

private:
    Milliseconds persist(const Call& call) override;
    /// Starts the best device that is left, or throws `error` if another device would not help.
    void moveOn(Error error);

    std::shared_ptr<DriverSet> m_drivers;
    NoticeHandler m_notify;
    std::unique_ptr<Backend> m_current;
};

} // namespace satin
