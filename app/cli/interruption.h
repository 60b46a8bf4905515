#pragma once

#include "platform/file_descriptor.h"

#include <stop_token>
#include <thread>

namespace satin::cli {

/// While it lives, Ctrl+C, SIGTERM and SIGHUP ask the work to stop, so that it can say how far it got. Work
/// that does not stop within a second is ended all the same, which `OutputFile` makes safe. Have one at a
/// time.
class Interruption {
public:
    Interruption();
    /// If a signal came, this ends the program by it, so that a shell's loop stops too.
    ~Interruption();

    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    std::stop_token token() const { return m_stop.get_token(); }

private:
    void watch();

    FileDescriptor m_readEnd;
    FileDescriptor m_writeEnd;
    std::stop_source m_stop;
    std::thread m_watcher;
};

} // namespace satin::cli
