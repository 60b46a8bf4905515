#pragma once

// A connection between two processes of one machine, which carries messages, and open files beside them. On
// Windows it is a named pipe.

#include "platform/file_descriptor.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace satin::platform {

inline constexpr std::size_t mostDescriptorsSent = 8;

/// Two connected ends. Throws `std::system_error`.
std::pair<FileDescriptor, FileDescriptor> createSocketPair();

/// The descriptors must stay open until the message has been received. False if the other end is gone or
/// there are too many of them. Never raises a signal.
bool sendMessage(const FileDescriptor& socket, std::string_view bytes, std::span<const int> descriptors);

/// Whether receiving would return at once. Without a timeout it waits for that, but a signal may cut it
/// short.
bool waitUntilReadable(const FileDescriptor& socket, std::optional<std::chrono::milliseconds> timeout);

struct MessageHeader {
    /// The number of bytes that follow.
    std::uint32_t length = 0;
    std::vector<FileDescriptor> descriptors;
};

/// Receives the start of a message. Absent if the other end is gone, or has sent something else.
std::optional<MessageHeader> receiveHeader(const FileDescriptor& socket);

/// Receives at least one of a message's bytes. Gives their number, or zero if the other end is gone.
std::size_t receiveSome(const FileDescriptor& socket, std::span<char> bytes);

} // namespace satin::platform
