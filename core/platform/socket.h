#pragma once

// Stream sockets between two processes of one machine, which carry open files beside their bytes.

#include "platform/file_descriptor.h"

#include <chrono>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace satin::platform {

inline constexpr std::size_t mostDescriptorsSent = 8;

/// Two connected ends. Throws `std::system_error`.
std::pair<FileDescriptor, FileDescriptor> createSocketPair();

/// Takes over the socket that the parent gave this process, or gives none if `descriptor` is no socket.
FileDescriptor inheritedSocket(int descriptor);

/// Sends all the bytes, and the descriptors with the first of them. False if the other end is gone or there
/// are too many descriptors. Never raises a signal.
bool sendAll(const FileDescriptor& socket, std::string_view bytes, std::span<const int> descriptors);

/// Whether `receiveSome` would return at once. Without a timeout it waits for that, but a signal may cut it
/// short.
bool waitUntilReadable(const FileDescriptor& socket, std::optional<std::chrono::milliseconds> timeout);

/// Receives at least one byte, and appends the descriptors that come along. Gives the number of bytes, or
/// zero if the other end is gone.
std::size_t receiveSome(const FileDescriptor& socket, std::span<char> bytes,
                        std::vector<FileDescriptor>& descriptors);

/// Returns once the socket's other end is closed, or this process's parent has ended. The parent's end can
/// outlive the parent, in a child that it forked.
void waitUntilAbandoned(int socket);

} // namespace satin::platform
