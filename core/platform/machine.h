#pragma once

// Facts about the computer. Any thread may call.

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace satin::platform {

/// The cores that this process may run on. At least one.
int usableCoreCount();

std::uint64_t physicalMemoryBytes();

/// A text that changes with the part of the graphics drivers that is in the system's kernel. It may be empty.
std::string kernelDriverVersions();

// On Linux these two look below `root`, which is `/` except in tests.

/// The PCI vendor numbers of the graphics cards.
std::set<unsigned> graphicsVendors(const std::filesystem::path& root);

/// The graphics cards' device files that this user may not open.
std::set<std::string> deniedGraphicsNodes(const std::filesystem::path& root);

} // namespace satin::platform
