#pragma once

#include "devices/devices.h"
#include "devices/guarded_backend.h"

namespace satin {

/// A backend that, when its device fails, says so and finishes on the best one left. The last is the built-in
/// engine. Settings for which a device has no sound kernel go to the next one, and all others stay.
class FallbackBackend final : public PersistentBackend {
public:
    using Start = std::function<std::unique_ptr<Backend>()>;

    /// `first` makes the backend to begin with, and may fail like any later call.
    FallbackBackend(std::shared_ptr<DriverSet> drivers, const Start& first, NoticeHandler notify,
                    std::vector<std::string> passedOver = {});

    /// The one that did the last call.
    DeviceInfo device() const override { return m_usedStandIn ? m_standIn->device() : m_current->device(); }

private:
    Milliseconds persist(const Call& call) override;
    /// Starts the best device that is left, or throws `error` if another device would not help.
    void moveOn(Error error);

    FallbackBackend& standInFor(const Error& error);

    std::shared_ptr<DriverSet> m_drivers;
    NoticeHandler m_notify;
    std::unique_ptr<Backend> m_current;
    /// For a stand-in, the ids of the devices that it stands in for.
    std::vector<std::string> m_passedOver;
    std::unique_ptr<FallbackBackend> m_standIn;
    bool m_usedStandIn = false;
};

} // namespace satin
