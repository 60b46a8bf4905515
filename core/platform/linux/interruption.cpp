#include "platform/interruption.h"

#include "platform/file_descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

namespace satin::platform {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
constexpr int graceMilliseconds = 1000;

// A signal handler can reach nothing but globals.
std::atomic<int> wakeDescriptor = -1;
std::atomic<int> signalReceived = 0;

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
    const std::scoped_lock lock(Uninterrupted::ending);
    handleSignals(SIG_DFL);
    if (signalReceived != 0)
        std::raise(signalReceived);
}

/// The handler only writes to a pipe. A thread reads it here, and does what a handler may not.
void watch(const FileDescriptor& readEnd, std::stop_source& stop)
{
    char byte = 0;
    while (read(readEnd.get(), &byte, 1) < 0 && errno == EINTR) {
    }
    if (signalReceived == 0)
        return;
    stop.request_stop();
    // A second signal cuts the wait short.
    pollfd again{readEnd.get(), POLLIN, 0};
    poll(&again, 1, graceMilliseconds);
    endIfSignalled();
}

} // namespace

struct Interruption::Watcher {
    FileDescriptor readEnd;
    FileDescriptor writeEnd;
    std::stop_source stop;
    std::thread thread;
};

Interruption::Interruption() : m_watcher(std::make_unique<Watcher>())
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category());
    m_watcher->readEnd = FileDescriptor(ends[0]);
    m_watcher->writeEnd = FileDescriptor(ends[1]);
    m_watcher->thread = std::thread([this] { watch(m_watcher->readEnd, m_watcher->stop); });
    wakeDescriptor = ends[1];
    handleSignals([](int number) {
        signalReceived = number;
        wake(wakeDescriptor);
    });
}

Interruption::~Interruption()
{
    endIfSignalled();
    wake(m_watcher->writeEnd.get());
    m_watcher->thread.join();
}

std::stop_token Interruption::token() const
{
    return m_watcher->stop.get_token();
}

} // namespace satin::platform
