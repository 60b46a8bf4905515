#pragma once

#include "base/disk_cache.h"
#include "devices/driver_entry.h"
#include "hardware/device_info.h"

#include <map>
#include <mutex>

namespace satin {

/// What earlier runs have learnt about drivers and devices. Any thread may call.
///
/// A good driver can fail on a busy machine, so a failure is remembered only for a week, and only while the
/// driver stays the same.
class DeviceRecords {
public:
    /// With an empty path, nothing is kept for later runs.
    explicit DeviceRecords(const std::filesystem::path& cacheFolder);

    /// Why the device failed, or with no device its whole driver.
    std::optional<Message> failureOf(const DriverEntry& driver, const DeviceInfo* device = nullptr) const;
    void noteFailure(const DriverEntry& driver, const DeviceInfo* device, const Message& problem) const;

    /// Each is a `failed-kernel` message, whose arguments are the programs' name and the problem.
    std::vector<Message> failedKernelsOf(const DriverEntry& driver, const DeviceInfo& device);
    void noteFailedKernel(const DriverEntry& driver, const DeviceInfo& device, const std::string& name,
                          const Message& problem);

    void forgetFailures();

    /// These two keep the device's `speed` and `shape`, until its driver's version changes.
    void recallSpeed(DeviceInfo& device) const;
    void noteSpeed(const DeviceInfo& device) const;

private:
    std::optional<Message> load(const std::string& key) const;
    void store(const std::string& key, const Message& message) const;

    const DiskCache m_failures;
    const DiskCache m_speeds;
    std::mutex m_mutex;
    /// By device id. These must hold for this run even where the disk takes nothing.
    std::map<std::string, std::vector<Message>> m_failedKernels;
};

} // namespace satin
