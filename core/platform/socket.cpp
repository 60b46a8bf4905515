#include "platform/socket.h"

#include "platform/system_errors.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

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

FileDescriptor inheritedSocket(int descriptor)
{
    struct stat status {};
    if (fstat(descriptor, &status) != 0 || !S_ISSOCK(status.st_mode))
        return {};
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return FileDescriptor(descriptor);
}

bool sendAll(const FileDescriptor& socket, std::string_view bytes, std::span<const int> descriptors)
{
    if (descriptors.size() > mostDescriptorsSent)
        return false;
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

std::size_t receiveSome(const FileDescriptor& socket, std::span<char> bytes,
                        std::vector<FileDescriptor>& descriptors)
{
    Envelope envelope(bytes.data(), bytes.size());
    ssize_t received = 0;
    do {
        received = recvmsg(socket.get(), &envelope.header, MSG_CMSG_CLOEXEC);
    } while (received < 0 && errno == EINTR);
    if (received <= 0)
        return 0;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
        rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
        std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
        for (const int number : numbers)
            descriptors.emplace_back(number);
    }
    return received;
}

void waitUntilAbandoned(int socket)
{
    // Before Linux 5.3 there is no such descriptor, and `poll` passes over the negative number.
    const FileDescriptor parent(static_cast<int>(syscall(SYS_pidfd_open, getppid(), 0)));
    std::array<pollfd, 2> waiting{{{socket, POLLRDHUP, 0}, {parent.get(), POLLIN, 0}}};
    while (poll(waiting.data(), waiting.size(), -1) <= 0) {
    }
}

} // namespace satin::platform
