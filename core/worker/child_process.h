#pragma once

#include "platform/child_process.h"

namespace satin::worker {

/// A program that runs no longer than this object lives. What it prints is kept, and never shown unasked.
class ChildProcess {
public:
    /// The child gets `socket`, and this process's environment with `changes`.
    ChildProcess(const std::filesystem::path& program, const FileDescriptor& socket,
                 const std::map<std::string, std::string>& changes);
    ~ChildProcess() { end(); }

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    platform::ProcessId id() const { return m_child.id; }
    std::chrono::nanoseconds cpuTime() const { return platform::cpuTimeOf(m_child); }

    /// Whether this object is the copy that a forked process got. Such a copy leaves the child alone.
    bool isInherited() const { return m_parent != platform::processId(); }

    /// Kills the child if it still runs, and says how it ended. Absent if it is stuck inside
    /// the system's kernel, where nothing can end it.
    std::optional<platform::Ending> end();

    /// The last of what the child has printed.
    std::string output() const;

private:
    platform::Child m_child;
    platform::ProcessId m_parent = platform::processId();
    bool m_ended = false;
    std::optional<platform::Ending> m_ending;
};

} // namespace satin::worker
