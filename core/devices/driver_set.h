#pragma once

#include "devices/device_records.h"
#include "devices/device_setup.h"
#include "devices/driver_report.h"
#include "devices/kernel_cache.h"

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

    /// A worker that has the device open. Unless it is given `onlyShape`, it uses the device's shapes in
    /// their order, and passes over the kernels that have failed.
    std::unique_ptr<worker::Worker> connect(const DeviceInfo& device,
                                            std::optional<KernelShape> onlyShape = {});

    /// Ends the workers that were kept from the listing.
    void endIdleWorkers();

    /// Makes a device unusable. If `lasting`, that holds at later starts too, while its driver stays the
    /// same.
    void setAside(const DeviceInfo& device, const Message& problem, bool lasting);

    /// Keeps the device from using these programs again.
    void setKernelAside(const DeviceInfo& device, const std::string& programs, const Message& problem);
    /// Each names its programs and its problem.
    std::vector<Message> failedKernelsOf(const DeviceInfo& device);

    /// Takes over the device's `speed` and `shape`, for later starts too.
    void keepSpeed(const DeviceInfo& measured);

    KernelCache& kernelCache() { return m_kernelCache; }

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

    Driver ask(const DriverEntry& entry);
    std::unique_ptr<worker::Worker> startWorker(const std::string& library);

    const DeviceSetup m_setup;
    DeviceRecords m_records;
    KernelCache m_kernelCache;
    DeviceInfo m_builtin;
    std::stop_source m_stop;
    std::mutex m_mutex;
    std::optional<std::vector<Driver>> m_drivers;
};

} // namespace satin
