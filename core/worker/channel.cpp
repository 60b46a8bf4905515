#include "worker/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace satin::worker {
namespace {

constexpr std::size_t mostDescriptors = 8;
/// Four 16-bit histograms take 2 MB.
constexpr std::uint32_t longestMessage = 16 << 20;

/// The arguments of one `sendmsg` or `recvmsg`.
struct Envelope {
    explicit Envelope(std::span<char> bytes) : data{bytes.data(), bytes.size()}
    {
        header.msg_iov = &data;
        header.msg_iovlen = 1;
        header.msg_control = control.data();
        header.msg_controllen = control.size();
    }

    alignas(cmsghdr) std::array<char, CMSG_SPACE(mostDescriptors * sizeof(int))> control{};
    iovec data;
    msghdr header{};
};

} // namespace

bool Channel::send(std::string_view bytes, std::span<const int> descriptors) const
{
    const auto length = static_cast<std::uint32_t>(bytes.size());
    std::string frame(reinterpret_cast<const char*>(&length), sizeof length);
    frame += bytes;
    for (std::span<char> left(frame); !left.empty();) {
        Envelope envelope(left);
        cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
        envelope.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
        if (!descriptors.empty()) {
            *rights = {.cmsg_len = CMSG_LEN(descriptors.size_bytes()),
                       .cmsg_level = SOL_SOCKET,
                       .cmsg_type = SCM_RIGHTS};
            std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
        }
        const ssize_t sent = sendmsg(m_socket.get(), &envelope.header, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        if (sent > 0) {
            left = left.subspan(sent);
            descriptors = {};
        }
    }
    return true;
}

Channel::Outcome Channel::fill(std::span<char> bytes, Packet& packet, Deadline deadline,
                               const std::stop_token& stop) const
{
    while (!bytes.empty()) {
        if (stop.stop_requested())
            return Outcome::Stopped;
        // The clock is read before the socket, so that a reply which came while this process slept still
        // counts.
        const bool late = std::chrono::steady_clock::now() > deadline;
        constexpr int glanceMilliseconds = 50;
        pollfd waiting{m_socket.get(), POLLIN, 0};
        if (poll(&waiting, 1,
                 deadline == Deadline::max() && !stop.stop_possible() ? -1 : glanceMilliseconds) <= 0) {
            if (late)
                return Outcome::TimedOut;
            continue;
        }

        Envelope envelope(bytes);
        const ssize_t received = recvmsg(m_socket.get(), &envelope.header, MSG_CMSG_CLOEXEC);
        if (received < 0 && errno == EINTR)
            continue;
        if (received <= 0)
            return Outcome::Closed;
        bytes = bytes.subspan(received);
        if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
            rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
            std::vector<int> descriptors((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
            std::memcpy(descriptors.data(), CMSG_DATA(rights), descriptors.size() * sizeof(int));
            for (const int descriptor : descriptors)
                packet.descriptors.emplace_back(descriptor);
        }
    }
    return Outcome::Received;
}

Channel::Outcome Channel::receive(Packet& packet, Deadline deadline, const std::stop_token& stop) const
{
    packet = {};
    std::uint32_t length = 0;
    if (const Outcome outcome =
            fill({reinterpret_cast<char*>(&length), sizeof length}, packet, deadline, stop);
        outcome != Outcome::Received)
        return outcome;
    if (length > longestMessage)
        return Outcome::Closed;
    packet.bytes.resize(length);
    return fill(packet.bytes, packet, deadline, stop);
}

} // namespace satin::worker
