#pragma once

#include "platform/file_descriptor.h"

#include <chrono>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace satin::worker {

using Deadline = std::chrono::steady_clock::time_point;

/// One end of a private socket that carries whole messages, and up to eight descriptors with each.
/// For one thread at a time.
class Channel {
public:
    enum class Outcome { Received, Closed, TimedOut, Stopped };

    struct Packet {
        std::string bytes;
        std::vector<FileDescriptor> descriptors;
    };

    explicit Channel(FileDescriptor socket) : m_socket(std::move(socket)) {}

    /// False if the other end is gone. Never raises a signal.
    bool send(std::string_view bytes, std::span<const int> descriptors = {}) const;

    /// Whether a message has begun to arrive by then, or the other end has gone.
    bool isReadableWithin(std::chrono::milliseconds time) const;

    /// A message too long to be genuine counts as a closed channel.
    Outcome receive(Packet& packet, Deadline deadline = Deadline::max(),
                    const std::stop_token& stop = {}) const;

private:
    /// `Received` once there is something to read.
    Outcome await(Deadline deadline, const std::stop_token& stop) const;

    FileDescriptor m_socket;
};

} // namespace satin::worker
