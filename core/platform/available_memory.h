#pragma once

// The memory that this process can still take. Any thread may call.

#include <cstdint>
#include <filesystem>

namespace satin::platform {

/// The least of what the system, this process's control groups and its own limits leave. Caches that the
/// system would give up count as available, and so does the system's swap. `root` is `/` except in tests.
std::uint64_t availableMemoryBytes(const std::filesystem::path& root = "/");

/// Hands back to the system what this process has freed, which the allocator would otherwise keep.
void releaseFreedMemory();

} // namespace satin::platform
