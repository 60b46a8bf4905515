#include "worker/child_process.h"

#include "base/error.h"
#include "base/system_message.h"
#include "base/text.h"

namespace satin::worker {

ChildProcess::ChildProcess(const std::filesystem::path& program, const FileDescriptor& socket,
                           const std::map<std::string, std::string>& changes)
{
    try {
        m_child = platform::startChild(program, changes, socket);
    } catch (const std::system_error& error) {
        throw Error(Error::Kind::Device, Message("worker-cannot-start", "could not start %1: %2", program,
                                                 systemMessage(error.code())));
    }
}

std::optional<platform::Ending> ChildProcess::end()
{
    // Its whole process group is killed, since a driver may have started a compiler.
    if (!isInherited() && !std::exchange(m_ended, true))
        m_ending = platform::killChild(m_child, std::chrono::seconds(3));
    return m_ending;
}

std::string ChildProcess::output() const
{
    constexpr std::size_t keptBytes = 4000;
    return std::string(trimmed(platform::lastOutput(m_child, keptBytes)));
}

} // namespace satin::worker
