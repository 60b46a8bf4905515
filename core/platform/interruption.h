#pragma once

#include <memory>
#include <shared_mutex>
#include <stop_token>

namespace satin::platform {

/// While it lives, Ctrl+C and the system's other requests to end the program ask the work to stop, so that it
/// can say how far it got. Work that does not stop within a second is ended all the same. Have one at a time.
class Interruption {
public:
    /// Throws a `std::system_error` if the system has no descriptor or thread to spare.
    Interruption();
    /// If a signal came, this ends the program by it, so that a shell's loop stops too.
    ~Interruption();

    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    std::stop_token token() const;

private:
    struct Watcher;
    std::unique_ptr<Watcher> m_watcher;
};

/// While any of these lives, an `Interruption` waits before it ends the program. It is for a few quick steps
/// that must all happen or none. Any thread may have one.
class Uninterrupted {
public:
    /// Each of these objects shares it, and ending the program takes it whole.
    static inline std::shared_mutex ending;

private:
    std::shared_lock<std::shared_mutex> m_lock{ending};
};

} // namespace satin::platform
