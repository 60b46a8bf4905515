#include "cli/interruption.h"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <atomic>
#include <csignal>
#include <system_error>

namespace satin::cli {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
constexpr int graceMilliseconds = 1000;

// A signal handler can reach nothing but globals.
std::atomic<int> wakeDescriptor = -1;
std::atomic<int> received = 0;

void wake(int descriptor)
{
    const int savedError = errno;
    [[maybe_unused]] const ssize_t count = write(descriptor, "!", 1);
    errno = savedError;
}

/// A signal that the parent has set to be ignored, as `nohup` does, stays so.
void handleSignals(void (*handler)(int))
{
    for (const int number : signals) {
        if (std::signal(number, handler) == SIG_IGN)
            std::signal(number, SIG_IGN);
    }
}

void endIfSignalled()
{
    handleSignals(SIG_DFL);
    if (received != 0)
        std::raise(received);
}

} // namespace

Interruption::Interruption()
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category());
    m_readEnd = FileDescriptor(ends[0]);
    m_writeEnd = FileDescriptor(ends[1]);
    m_watcher = std::thread([this] { watch(); });
    wakeDescriptor = ends[1];
    handleSignals([](int number) {
        received = number;
        wake(wakeDescriptor);
    });
}

Interruption::~Interruption()
{
    endIfSignalled();
    wake(m_writeEnd.get());
    m_watcher.join();
}

void Interruption::watch()
{
    char byte = 0;
    while (read(m_readEnd.get(), &byte, 1) < 0 && errno == EINTR) {
    }
    if (received == 0)
        return;
    m_stop.request_stop();
    // A second signal cuts the wait short.
    pollfd again{m_readEnd.get(), POLLIN, 0};
    poll(&again, 1, graceMilliseconds);
    endIfSignalled();
}

} // namespace satin::cli
