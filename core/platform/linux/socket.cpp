#include "platform/socket.h"

#include "platform/system_errors.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>

namespace satin::platform {
namespace {

/// The arguments of one `sendmsg` or `recvmsg`.
struct Envelope {
    Envelope(const char* bytes, std::size_t size) : data{const_cast<char*>(bytes), size}
    {
        header.msg_iov = &data;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = control.size();
    }

    alignas(cmsghdr) std::array<char, CMSG_SPACE(mostDescriptorsSent * sizeof(int))> control{};
    iovec data;
    msghdr header{};
};

} // namespace

std::pair<FileDescriptor, FileDescriptor> createSocketPair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(lastError());
    return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

bool sendMessage(const FileDescriptor& socket, std::string_view bytes, std::span<const int> descriptors)
{
    if (descriptors.size() > mostDescriptorsSent)
        return false;
    const auto length = static_cast<std::uint32_t>(bytes.size());
    std::string frame(reinterpret_cast<const char*>(&length), sizeof length);
    bytes = frame.append(bytes);
    while (!bytes.empty()) {
        Envelope envelope(bytes.data(), bytes.size());
        cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
        envelope.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
        if (!descriptors.empty()) {
            *rights = {.cmsg_len = CMSG_LEN(descriptors.size_bytes()),
                       .cmsg_level = SOL_SOCKET,
                       .cmsg_type = SCM_RIGHTS};
            std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
        }
        const ssize_t sent = sendmsg(socket.get(), &envelope.header, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        if (sent > 0) {
            bytes.remove_prefix(sent);
            descriptors = {};
        }
    }
    return true;
}

bool waitUntilReadable(const FileDescriptor& socket, std::optional<std::chrono::milliseconds> timeout)
{
    pollfd waiting{socket.get(), POLLIN, 0};
    return poll(&waiting, 1, timeout ? static_cast<int>(timeout->count()) : -1) > 0;
}

std::optional<MessageHeader> receiveHeader(const FileDescriptor& socket)
{
    MessageHeader header;
    Envelope envelope(reinterpret_cast<char*>(&header.length), sizeof header.length);
    if (TEMP_FAILURE_RETRY(recvmsg(socket.get(), &envelope.header, MSG_CMSG_CLOEXEC)) != sizeof header.length)
        return std::nullopt;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
        rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
        std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
        for (const int number : numbers)
            header.descriptors.emplace_back(number);
    }
    return header;
}

std::size_t receiveSome(const FileDescriptor& socket, std::span<char> bytes)
{
    return std::max<ssize_t>(0, TEMP_FAILURE_RETRY(recv(socket.get(), bytes.data(), bytes.size(), 0)));
}

} // namespace satin::platform
