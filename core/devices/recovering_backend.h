#pragma once

#include "devices/devices.h"
#include "devices/guarded_device.h"

namespace satin {

/// The backend that `Devices` opens. If it may move on, then when its device fails it says so and finishes on
/// the best one left; the last is the built-in engine. Settings for which a device has no sound kernels go to
/// the next one, and all others stay.
class RecoveringBackend final : public Backend {
public:
    /// Starts a usable device. Throws if that fails, unless it may move on.
    RecoveringBackend(std::shared_ptr<DriverSet> drivers, const DeviceInfo& first,
                      OnFailure onFailure = OnFailure::Stop, NoticeHandler notify = {});

    /// Moves on from a failure elsewhere. Throws the same error if another device would not help.
    static std::unique_ptr<Backend> after(const Error& failure, const std::shared_ptr<DriverSet>& drivers,
                                          const NoticeHandler& notify);

    /// The one that did the last call.
    DeviceInfo device() const override { return m_devices[m_current].info(); }
    void prepare(PixelFormat format) override;
    /// What was spent on getting a device that works counts as `Timing::setup`.
    Timing apply(const HostTask& task, const Chain& effects) override;
    Tally tally(const Image& source, Rect rect, const TallySettings& settings) override;
    Waveform waveform(const Image& source, Rect rect, const WaveformSettings& settings) override;

private:
    /// Makes the call on one device after another, until it succeeds.
    void persist(const GuardedDevice::Call& call);
    std::span<const GuardedDevice> devicesBefore(std::size_t place) const
    {
        return {m_devices.data(), place};
    }

    std::shared_ptr<DriverSet> m_drivers;
    OnFailure m_onFailure;
    NoticeHandler m_notify;
    /// Each takes the settings for which those before it have no kernels.
    std::vector<GuardedDevice> m_devices;
    std::size_t m_current = 0;
};

} // namespace satin
