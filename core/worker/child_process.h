#pragma once

#include "platform/file_descriptor.h"
#include "platform/this_process.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace satin::worker {

/// A program that runs no longer than this object lives. What it prints is kept, and never shown unasked.
class ChildProcess {
public:
    /// The child gets `socket` as its descriptor 3, and this process's environment with `changes`.
    ChildProcess(const std::filesystem::path& program, const FileDescriptor& socket,
                 const std::map<std::string, std::string>& changes);
    ~ChildProcess() { end(); }

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    platform::ProcessId id() const { return m_id; }

    /// Whether this object is the copy that a forked process got. Such a copy leaves the child alone.
    bool isInherited() const { return m_parent != platform::processId(); }

    /// Kills the child if it still runs, and gives its status as `waitpid` does. Absent if it is stuck inside
    /// the system's kernel, where nothing can end it.
    std::optional<int> end();

    /// The last of what the child has printed.
    std::string output() const;

private:
    FileDescriptor m_output;
    platform::ProcessId m_parent = platform::processId();
    platform::ProcessId m_id = 0;
    bool m_ended = false;
    std::optional<int> m_status;
};

} // namespace satin::worker
