#include "app/support/process.h"

#include "base/text.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <system_error>

namespace satin::test {

Words operator+(Words first, const Words& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words wordsOf(std::string_view text)
{
    const auto pieces = split(text, ' ');
    return text.empty() ? Words() : Words(pieces.begin(), pieces.end());
}

Process::Process(const Words& command, std::string_view input) : m_errors(memfd_create("errors", MFD_CLOEXEC))
{
    const FileDescriptor source(memfd_create("input", MFD_CLOEXEC));
    std::array<int, 2> ends{};
    if (pwrite(source.get(), input.data(), input.size(), 0) != std::ssize(input) ||
        pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category());
    m_output = FileDescriptor(ends[0]);
    const FileDescriptor childOutput(ends[1]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, source.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, childOutput.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, m_errors.get(), STDERR_FILENO);
    // A test that was started in the background has inherited an ignored SIGINT.
    posix_spawnattr_t attributes;
    sigset_t everySignal;
    sigfillset(&everySignal);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &everySignal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    std::vector<char*> arguments;
    for (const std::string& word : command)
        arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    const int error = posix_spawnp(&m_id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0)
        throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::~Process()
{
    if (m_id != 0) {
        kill(m_id, SIGKILL);
        waitpid(m_id, nullptr, 0);
    }
}

bool Process::readMore()
{
    std::array<char, 1 << 16> piece{};
    const ssize_t count = read(m_output.get(), piece.data(), piece.size());
    m_finished.output.append(piece.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

void Process::awaitLine()
{
    while (m_finished.output.find('\n') == std::string::npos && readMore()) {
    }
}

Finished Process::wait()
{
    while (readMore()) {
    }
    int status = 0;
    waitpid(std::exchange(m_id, 0), &status, 0);
    m_finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    m_finished.errors.resize(lseek(m_errors.get(), 0, SEEK_END));
    if (pread(m_errors.get(), m_finished.errors.data(), m_finished.errors.size(), 0) < 0)
        throw std::system_error(errno, std::generic_category());
    return m_finished;
}

std::string outputOf(const Words& command, std::string_view input)
{
    const Finished finished = Process(command, input).wait();
    if (finished.status != 0)
        throw std::runtime_error(joined(command, " ") + " failed: " + finished.errors);
    return finished.output;
}

} // namespace satin::test
