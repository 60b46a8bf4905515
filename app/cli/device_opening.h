#pragma once

#include "devices/devices.h"
#include "devices/head_start_backend.h"

#include <future>
#include <mutex>

namespace satin::cli {

/// Opens a device on a thread of its own, while the first image is decoded. With `auto` it does so only for a
/// large job, and nothing waits for it: the built-in engine works until then, and may finish first.
class DeviceOpening {
public:
    /// Call it once, before the rest.
    void start(const std::string& choice);

    /// Tells how large the job seems to be, in pixels times their `Cost::typical`. Any thread may call.
    void expect(std::int64_t work);

    /// Waits for a device that was named. Throws if it cannot be opened.
    Backend& backend();

    /// Whether destroying this would have to wait.
    bool isPending() const;

private:
    /// Null while the device is being opened, or if it is not wanted.
    Backend* readyDevice();
    /// These need `m_mutex` held.
    void open(const std::string& choice);
    void sayNotices();

    HeadStartBackend m_automatic{[this] { return readyDevice(); }};
    bool m_isAwaited = false;
    std::mutex m_mutex;
    /// Held back until the device is used, so that a bad input gets its one message and no other.
    std::vector<Notice> m_notices;
    bool m_used = false;
    /// Not valid until the opening has started.
    std::shared_future<std::unique_ptr<Backend>> m_backend;
};

} // namespace satin::cli
