#pragma once

#include "hardware/device_info.h"

#include <vector>

namespace satin {

struct PlatformInfo {
    std::string name;
    std::string version;
    /// Why the devices could not be listed, or empty. Having none is no problem.
    Message problem;
    std::vector<DeviceInfo> devices;
};

} // namespace satin
