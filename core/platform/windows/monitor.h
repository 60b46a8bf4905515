#pragma once

#include <filesystem>

namespace satin::platform {

/// The ICC profile that Windows has for an `HMONITOR`, or empty. Any thread may call.
std::filesystem::path profileOfMonitor(void* monitor);

} // namespace satin::platform
