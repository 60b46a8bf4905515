#include "platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

namespace satin::platform {
namespace {

std::vector<std::string> environmentWith(const std::map<std::string, std::string>& changes)
{
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (!changes.contains(std::string(text.substr(0, text.find('=')))))
            entries.emplace_back(text);
    }
    for (const auto& [name, value] : changes)
        entries.push_back((name + '=').append(value));
    return entries;
}

} // namespace

ProcessId startChild(const ChildSetup& setup)
{
    // Copies above the descriptors that the child is given, so that handing one over cannot overwrite the
    // other.
    const FileDescriptor output(fcntl(setup.output.get(), F_DUPFD_CLOEXEC, setup.socketDescriptor + 1));
    const FileDescriptor socket(fcntl(setup.socket.get(), F_DUPFD_CLOEXEC, setup.socketDescriptor + 1));
    if (!output || !socket)
        throw std::system_error(std::make_error_code(std::errc::too_many_files_open));

    std::vector<std::string> environment = environmentWith(setup.environment);
    std::vector<char*> entries(environment.size() + 1);
    std::transform(environment.begin(), environment.end(), entries.begin(),
                   [](std::string& entry) { return entry.data(); });
    std::string name = setup.program;
    const std::array<char*, 2> arguments{name.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket.get(), setup.socketDescriptor);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    pid_t child = 0;
    const int error =
        posix_spawn(&child, name.c_str(), &files, &attributes, arguments.data(), entries.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw std::system_error(error, std::generic_category());
    return child;
}

std::optional<int> killChild(ProcessId child, std::chrono::milliseconds patience)
{
    kill(-child, SIGKILL);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (int status = 0; std::chrono::steady_clock::now() < deadline;
         std::this_thread::sleep_for(std::chrono::microseconds(500))) {
        const pid_t ended = waitpid(child, &status, WNOHANG);
        if (ended == child)
            return status;
        if (ended < 0 && errno != EINTR)
            break;
    }
    return std::nullopt;
}

std::chrono::nanoseconds cpuTimeOf(ProcessId child)
{
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return {};
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Ending endingOf(int status)
{
    using enum Ending::Cause;
    if (!WIFSIGNALED(status))
        return {Exit, WEXITSTATUS(status)};
    switch (WTERMSIG(status)) {
    case SIGKILL:
    case SIGTERM:
        return {Kill};
    case SIGABRT:
        return {Abort};
    case SIGSEGV:
        return {SegmentationFault};
    case SIGBUS:
        return {BusError};
    case SIGILL:
        return {IllegalInstruction};
    default:
        const char* name = sigdescr_np(WTERMSIG(status));
        return {.cause = OtherSignal,
                .signalName = name != nullptr ? name : std::to_string(WTERMSIG(status))};
    }
}

std::string lastOutput(const FileDescriptor& output, std::size_t count)
{
    struct stat status {};
    if (fstat(output.get(), &status) != 0)
        return {};
    std::string text(count, '\0');
    const off_t start = std::max<off_t>(0, status.st_size - static_cast<off_t>(count));
    text.resize(std::max<ssize_t>(0, pread(output.get(), text.data(), count, start)));
    return text;
}

} // namespace satin::platform
