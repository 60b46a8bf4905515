#pragma once

#include "base/disk_cache.h"
#include "devices/driver_entry.h"
#include "worker/worker.h"

namespace satin {

/// Where `Devices` looks. The defaults are this machine's and this user's.
struct DeviceSetup {
    std::vector<DriverEntry> drivers = installedDrivers();
    /// For compiled kernels, and for which drivers are bad. With an empty path nothing is kept.
    std::filesystem::path cacheFolder = DiskCache::userFolder();
    worker::WorkerSetup worker;
};

} // namespace satin
