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
/// Whether it is an ARM processor with the instruction `sdot`.
bool hasArmDotProducts();

/// The version of the operating system's kernel, or empty.
std::string kernelRelease();

// These two look below `root`, which is `/` except in tests.

/// The PCI vendor numbers of the graphics cards.
std::set<unsigned> graphicsVendors(const std::filesystem::path& root);

/// The graphics cards' device files that this user may not open.
std::set<std::string> deniedGraphicsNodes(const std::filesystem::path& root);

} // namespace satin::platform
