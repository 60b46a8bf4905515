#include "platform/child_process.h"

#include "platform/folders.h"
#include "platform/memory_mapping.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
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

/// Where a child finds its socket.
constexpr int socketDescriptor = 3;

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
        return {.cause = OtherFault, .faultName = strsignal(WTERMSIG(status))};
    }
}

/// The parent's end of the socket can outlive the parent, in a child that it forked. So both are watched.
void endWithParent()
{
    // glibc 2.28 has no name for this call. Before Linux 5.3 it fails, and `poll` passes over the -1.
    constexpr long pidfdOpen = 434;
    const FileDescriptor parent(static_cast<int>(syscall(pidfdOpen, getppid(), 0)));
    std::array<pollfd, 2> waiting{{{socketDescriptor, POLLRDHUP, 0}, {parent.get(), POLLIN, 0}}};
    while (poll(waiting.data(), waiting.size(), -1) <= 0) {
    }
    kill(getpgrp() == getpid() ? 0 : getpid(), SIGKILL);
}

/// Neither a driver nor its compiler should hold the parent's files open.
void closeInheritedFiles()
{
    std::error_code ignored;
    for (const FolderEntry& entry : listFolder("/proc/self/fd", ignored)) {
        if (const int descriptor = std::stoi(entry.path.filename()); descriptor > socketDescriptor)
            close(descriptor);
    }
}

} // namespace

Child startChild(const std::filesystem::path& program, const std::map<std::string, std::string>& environment,
                 const FileDescriptor& socket)
{
    Child child{.output = createMemoryFile(0)};
    // Copies above the descriptors that the child is given, so that handing one over cannot overwrite the
    // other.
    const FileDescriptor outputCopy(fcntl(child.output.get(), F_DUPFD_CLOEXEC, socketDescriptor + 1));
    const FileDescriptor socketCopy(fcntl(socket.get(), F_DUPFD_CLOEXEC, socketDescriptor + 1));
    if (!outputCopy || !socketCopy)
        throw std::system_error(std::make_error_code(std::errc::too_many_files_open));

    std::vector<std::string> variables = environmentWith(environment);
    std::vector<char*> entries(variables.size() + 1);
    std::transform(variables.begin(), variables.end(), entries.begin(),
                   [](std::string& entry) { return entry.data(); });
    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, outputCopy.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, outputCopy.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, socketCopy.get(), socketDescriptor);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const int error =
        posix_spawn(&child.id, name.c_str(), &files, &attributes, arguments.data(), entries.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw std::system_error(error, std::generic_category());
    return child;
}

FileDescriptor joinParent()
{
    if (struct stat status{}; fstat(socketDescriptor, &status) != 0 || !S_ISSOCK(status.st_mode))
        return {};
    fcntl(socketDescriptor, F_SETFD, FD_CLOEXEC);
    closeInheritedFiles();
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    std::thread(endWithParent).detach();
    return FileDescriptor(socketDescriptor);
}

std::optional<Ending> killChild(const Child& child, std::chrono::milliseconds patience)
{
    kill(-child.id, SIGKILL);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (int status = 0; std::chrono::steady_clock::now() < deadline;
         std::this_thread::sleep_for(std::chrono::microseconds(500))) {
        const pid_t ended = waitpid(child.id, &status, WNOHANG);
        if (ended == child.id)
            return endingOf(status);
        if (ended < 0 && errno != EINTR)
            break;
    }
    return std::nullopt;
}

std::chrono::nanoseconds cpuTimeOf(const Child& child)
{
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(child.id, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return {};
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::string lastOutput(const Child& child, std::size_t count)
{
    struct stat status {};
    if (fstat(child.output.get(), &status) != 0)
        return {};
    std::string text(count, '\0');
    const off_t start = std::max<off_t>(0, status.st_size - static_cast<off_t>(count));
    text.resize(std::max<ssize_t>(0, pread(child.output.get(), text.data(), count, start)));
    return text;
}

} // namespace satin::platform
