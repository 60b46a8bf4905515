#pragma once

#include "devices/devices.h"

#include <future>
#include <mutex>

namespace satin::cli {

/// Opens a device on a thread of its own, while the first image is decoded. For the main thread.
class DeviceOpening {
public:
    void start(const std::string& choice);

    /// Waits for the device. Throws if it cannot be opened.
    Backend& backend();

    /// Whether destroying this would have to wait.
    bool isPending() const;

private:
    void sayNotices();

    std::mutex m_mutex;
    /// Held back until the device is used, so that a bad input gets its one message and no other.
    std::vector<Notice> m_notices;
    bool m_used = false;
    std::shared_future<std::unique_ptr<Backend>> m_backend;
};

} // namespace satin::cli
