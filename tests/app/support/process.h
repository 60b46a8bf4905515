#pragma once

#include "platform/file_descriptor.h"

#include <string>
#include <vector>

namespace satin::test {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// The words of a text that has single spaces between them.
Words wordsOf(std::string_view text);

struct Finished {
    /// The exit status, or minus the signal that ended it.
    int status = 0;
    std::string output;
    std::string errors;
};

/// Another program, found along the PATH, with no shell in between. It is killed if nobody waits for it.
class Process {
public:
    explicit Process(const Words& command, std::string_view input = {});
    ~Process();

    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return m_id; }

    /// Blocks until standard output has a whole line, or ends.
    void awaitLine();
    Finished wait();

private:
    bool readMore();

    FileDescriptor m_output;
    FileDescriptor m_errors;
    pid_t m_id = 0;
    Finished m_finished;
};

/// The standard output of a program that has to succeed. Throws if it does not.
std::string outputOf(const Words& command, std::string_view input = {});

} // namespace satin::test
