#pragma once

#include "devices/device_setup.h"
#include "devices/driver_report.h"

#include <mutex>

namespace satin {

/// The machine's drivers: which devices each offers, which have been set aside, and workers for them.
/// Any thread may call.
class DriverSet {
public:
    explicit DriverSet(DeviceSetup setup);

    /// Asks all drivers side by side, unless that has been done. Each device has an id that no other has.
    std::vector<DriverReport> reports();

    /// Every driver's devices and the built-in engine, best first and unusable ones last.
    std::vector<DeviceInfo> devices();

    /// The path of the OpenCL loader. Throws a Device error that says why workers cannot run.
    std::string loader() const;

    /// Puts a worker with the device's driver loaded in `worker`, and has it open the device. If that throws,
    /// the worker may be left there to be asked how far it came.
    void connect(const DeviceInfo& device, std::unique_ptr<worker::Worker>& worker);

    /// Ends the workers that were kept from the listing.
    void endIdleWorkers();

    /// Makes a device unusable. If `lasting`, that holds at later starts too, while its driver stays the
    /// same.
    void setAside(const DeviceInfo& device, const std::string& problem, bool lasting);
    /// The same with a coded problem.
    void setAsideFor(const DeviceInfo& device, const Message& problem, bool lasting);

    /// Whether a driver or a device is set aside only because it failed at an earlier start.
    bool recallsFailures();

    /// Forgets all failures, and what the drivers said.
    void reset();

    /// Makes every worker's present and later calls fail at once.
    void shutDown() { m_stop.request_stop(); }
    bool isShutDown() const { return m_stop.stop_requested(); }

private:
    struct Driver {
        DriverReport report;
        std::unique_ptr<worker::Worker> idle;
        bool failedBefore = false;
    };

    struct Place {
        Driver* driver;
        DeviceInfo* device;
        std::uint32_t index;
    };

    /// These need `m_mutex` held.
    std::vector<Driver>& drivers();
    std::vector<Place> places();
    std::optional<Place> placeOf(const DeviceInfo& device);

    Driver ask(const DriverEntry& entry) const;
    std::optional<Message> recall(const DriverEntry& entry, const std::string& deviceId) const;
    void remember(const DriverEntry& entry, const std::string& deviceId, const Message& problem) const;

    const DeviceSetup m_setup;
    const DiskCache m_failures;
    std::stop_source m_stop;
    std::mutex m_mutex;
    std::optional<std::vector<Driver>> m_drivers;
};

} // namespace satin
