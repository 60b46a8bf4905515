#pragma once

// Starting and ending a program that serves this one. Any thread may call.

#include "platform/file_descriptor.h"
#include "platform/this_process.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>

namespace satin::platform {

struct Child {
    ProcessId id = 0;
    /// A file that takes both its standard output and its standard error.
    FileDescriptor output;
    /// Windows's handles of the process, and of the job that holds it and whatever it starts.
    FileDescriptor process;
    FileDescriptor job;
};

/// Starts the child in a group of its own, where Ctrl+C does not reach it. `environment` has variables to add
/// to this process's, or to replace in it. Throws `std::system_error`.
Child startChild(const std::filesystem::path& program, const std::map<std::string, std::string>& environment,
                 const FileDescriptor& socket);

/// For the child to call first. It gives the socket, or none if `startChild` did not start this program. From
/// then on the child's group ends when its parent does, even if it hangs, and a crash leaves no dump and
/// shows no dialog.
FileDescriptor joinParent();

struct Ending {
    enum class Cause {
        Exit,
        Kill, ///< From outside, by a user or by the system.
        Abort,
        SegmentationFault,
        BusError,
        IllegalInstruction,
        OtherFault,
    };

    Cause cause = Cause::Exit;
    int exitCode = 0;
    /// The system's own words, for `OtherFault`.
    std::string faultName;
};

/// Kills the child and its group, and says how it ended, which may have been earlier. Absent if it has not
/// ended after `patience`.
std::optional<Ending> killChild(const Child& child, std::chrono::milliseconds patience);

/// What all the child's threads have used so far. Zero if the system does not say.
std::chrono::nanoseconds cpuTimeOf(const Child& child);

/// At most the last `count` bytes that the child has printed.
std::string lastOutput(const Child& child, std::size_t count);

} // namespace satin::platform
