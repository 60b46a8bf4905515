#pragma once

#include "devices/driver_entry.h"
#include "hardware/platform_info.h"

namespace satin {

/// What came of asking a driver for its devices.
struct DriverReport {
    enum class State {
        Working,    ///< It offers at least one device.
        NoDevices,  ///< It loads, but finds nothing to drive. That is normal.
        Unloadable, ///< Its library is missing, or needs one that is.
        SetAside,   ///< It crashed or hung, now or at an earlier start.
        NoWorker,   ///< It could not be asked: the loader or satin-worker is missing.
    };

    DriverEntry entry;
    State state = State::NoDevices;
    /// Why it is not working, in a line, and what it printed.
    Message problem;
    std::string details;
    std::vector<PlatformInfo> platforms;
    /// The file that the entry led to, once it has loaded.
    std::string file;
};

} // namespace satin
