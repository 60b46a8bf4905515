#include "worker/channel.h"

#include "platform/socket.h"

namespace satin::worker {
namespace {

/// Four 16-bit histograms take 2 MB.
constexpr std::uint32_t longestMessage = 16 << 20;

} // namespace

bool Channel::send(std::string_view bytes, std::span<const int> descriptors) const
{
    return platform::sendMessage(m_socket, bytes, descriptors);
}

bool Channel::isReadableWithin(std::chrono::milliseconds time) const
{
    return platform::waitUntilReadable(m_socket, time);
}

Channel::Outcome Channel::await(Deadline deadline, const std::stop_token& stop) const
{
    // How often the deadline and the stop token are looked at, if there is either.
    std::optional<std::chrono::milliseconds> pollInterval;
    if (deadline != Deadline::max() || stop.stop_possible())
        pollInterval.emplace(50);

    while (!stop.stop_requested()) {
        // The clock is read before the socket, so that a reply which came while this process slept still
        // counts.
        const bool late = std::chrono::steady_clock::now() > deadline;
        if (platform::waitUntilReadable(m_socket, pollInterval))
            return Outcome::Received;
        if (late)
            return Outcome::TimedOut;
    }
    return Outcome::Stopped;
}

Channel::Outcome Channel::receive(Packet& packet, Deadline deadline, const std::stop_token& stop) const
{
    packet = {};
    if (const Outcome outcome = await(deadline, stop); outcome != Outcome::Received)
        return outcome;
    std::optional<platform::MessageHeader> header = platform::receiveHeader(m_socket);
    if (!header || header->length > longestMessage)
        return Outcome::Closed;
    packet = {std::string(header->length, '\0'), std::move(header->descriptors)};
    for (std::span<char> rest = packet.bytes; !rest.empty();) {
        if (const Outcome outcome = await(deadline, stop); outcome != Outcome::Received)
            return outcome;
        const std::size_t received = platform::receiveSome(m_socket, rest);
        if (received == 0)
            return Outcome::Closed;
        rest = rest.subspan(received);
    }
    return Outcome::Received;
}

} // namespace satin::worker
