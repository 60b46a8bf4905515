#pragma once

// Starting and ending other programs. Any thread may call.

#include "platform/file_descriptor.h"
#include "platform/this_process.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>

namespace satin::platform {

struct ChildSetup {
    std::filesystem::path program;
    /// Variables to add to this process's environment, or to replace in it.
    std::map<std::string, std::string> environment;
    /// Takes both its standard output and its standard error. It has no input.
    const FileDescriptor& output;
    const FileDescriptor& socket;
    /// The descriptor on which it finds `socket`.
    int socketDescriptor;
};

/// Starts the child in a process group of its own, where Ctrl+C does not reach it. Throws
/// `std::system_error`.
ProcessId startChild(const ChildSetup& setup);

/// Kills the child and its group, and gives its status in the system's own form. Absent if the child has not
/// ended after `patience`.
std::optional<int> killChild(ProcessId child, std::chrono::milliseconds patience);

/// What all the child's threads have used so far. Zero if the system does not say.
std::chrono::nanoseconds cpuTimeOf(ProcessId child);

/// What a child's status means.
struct Ending {
    enum class Cause {
        Exit,
        Kill, ///< From outside, by a user or by the system.
        Abort,
        SegmentationFault,
        BusError,
        IllegalInstruction,
        OtherSignal,
    };

    Cause cause = Cause::Exit;
    int exitCode = 0;
    /// The system's own words, for `OtherSignal`.
    std::string signalName;
};

Ending endingOf(int status);

/// At most the last `count` bytes of a child's output file.
std::string lastOutput(const FileDescriptor& output, std::size_t count);

} // namespace satin::platform
