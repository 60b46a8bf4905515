#include "worker/channel.h"

#include "platform/socket.h"

namespace satin::worker {
namespace {

/// Four 16-bit histograms take 2 MB.
constexpr std::uint32_t longestMessage = 16 << 20;

} // namespace

bool Channel::send(std::string_view bytes, std::span<const int> descriptors) const
{
    const auto length = static_cast<std::uint32_t>(bytes.size());
    std::string frame(reinterpret_cast<const char*>(&length), sizeof length);
    return platform::sendAll(m_socket, frame.append(bytes), descriptors);
}

bool Channel::isReadableWithin(std::chrono::milliseconds time) const
{
    return platform::waitUntilReadable(m_socket, time);
}

Channel::Outcome Channel::fill(std::span<char> bytes, Packet& packet, Deadline deadline,
                               const std::stop_token& stop) const
{
    // How often the deadline and the stop token are looked at, if there is either.
    std::optional<std::chrono::milliseconds> pollInterval;
    if (deadline != Deadline::max() || stop.stop_possible())
        pollInterval.emplace(50);

    while (!bytes.empty()) {
        if (stop.stop_requested())
            return Outcome::Stopped;
        // The clock is read before the socket, so that a reply which came while this process slept still
        // counts.
        const bool late = std::chrono::steady_clock::now() > deadline;
        if (!platform::waitUntilReadable(m_socket, pollInterval)) {
            if (late)
                return Outcome::TimedOut;
            continue;
        }
        const std::size_t received = platform::receiveSome(m_socket, bytes, packet.descriptors);
        if (received == 0)
            return Outcome::Closed;
        bytes = bytes.subspan(received);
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
