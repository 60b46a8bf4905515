#pragma once

// The running process itself. Any thread may call, except where a function says otherwise.

#include <cstdint>
#include <filesystem>
#include <vector>

namespace satin::platform {

using ProcessId = int;

ProcessId processId();

/// The running program's file, or empty if the system does not tell.
std::filesystem::path programPath();

/// Call it only while the process has one thread. Tells whether it worked.
bool setEnvironmentVariable(const char* name, const char* value);

/// In bytes, as `ulimit -f` sets it. Growing a file past it raises a fatal signal.
std::uint64_t fileSizeLimit();

/// The limits on the address space and on the data segment, in bytes. Windows has none.
std::vector<std::uint64_t> memoryLimits();

} // namespace satin::platform
