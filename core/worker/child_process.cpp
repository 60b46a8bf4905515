#include "worker/child_process.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "worker/messages.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace satin::worker {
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
        entries.push_back(joined({name, value}, "="));
    return entries;
}

/// A copy above the descriptors that the child is given, so that handing one over cannot overwrite another.
FileDescriptor lifted(const FileDescriptor& file)
{
    return FileDescriptor(fcntl(file.get(), F_DUPFD_CLOEXEC, socketDescriptor + 1));
}

} // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, const FileDescriptor& socket,
                           const std::map<std::string, std::string>& changes)
    : m_output(lifted(FileDescriptor(memfd_create("satin-worker-output", MFD_CLOEXEC))))
{
    const FileDescriptor childSocket = lifted(socket);
    std::vector<std::string> environment = environmentWith(changes);
    std::vector<char*> entries(environment.size() + 1);
    std::transform(environment.begin(), environment.end(), entries.begin(),
                   [](std::string& entry) { return entry.data(); });
    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, m_output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, m_output.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, childSocket.get(), socketDescriptor);

    // In a process group of its own, the child does not take Ctrl+C, which would look like a driver's crash.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const int error = m_output && childSocket ? posix_spawn(&m_id, name.c_str(), &files, &attributes,
                                                            arguments.data(), entries.data())
                                              : EMFILE;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw Error(Error::Kind::Device,
                    "could not start " + name + ": " + std::generic_category().message(error));
}

std::optional<int> ChildProcess::end()
{
    if (std::exchange(m_ended, true))
        return m_status;
    kill(-m_id, SIGKILL); // The whole group: a driver may have started a compiler.
    constexpr std::chrono::seconds patience(3);
    const Stopwatch watch;
    for (int status = 0; watch.elapsed() < patience;
         std::this_thread::sleep_for(std::chrono::microseconds(500))) {
        const pid_t ended = waitpid(m_id, &status, WNOHANG);
        if (ended == m_id)
            return m_status = status;
        if (ended < 0 && errno != EINTR)
            break;
    }
    return std::nullopt;
}

std::string ChildProcess::output() const
{
    constexpr off_t kept = 4000;
    std::string text(kept, '\0');
    const off_t start = std::max<off_t>(0, lseek(m_output.get(), 0, SEEK_END) - kept);
    text.resize(std::max<ssize_t>(0, pread(m_output.get(), text.data(), text.size(), start)));
    return std::string(trimmed(text));
}

} // namespace satin::worker
