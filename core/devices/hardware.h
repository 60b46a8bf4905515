#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace satin {

enum class GpuMaker { Intel, Amd, Nvidia };

/// The graphics hardware as the system shows it, whatever OpenCL drivers there are.
struct Hardware {
    /// Each maker once.
    std::vector<GpuMaker> gpus;
    /// The GPUs' device files that this user may not open.
    std::vector<std::string> deniedNodes;
    /// The number of the system's release of Debian, or zero if it is anything else.
    int debianRelease = 0;
    bool isWindows = false;

    /// Reads `sys`, `dev` and `etc` below `root`.
    static Hardware scan(const std::filesystem::path& root = "/");
};

} // namespace satin
