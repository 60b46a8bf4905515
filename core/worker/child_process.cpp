#include "worker/child_process.h"

#include "base/system_message.h"
#include "base/text.h"
#include "platform/child_process.h"
#include "platform/memory_mapping.h"
#include "worker/messages.h"

namespace satin::worker {

ChildProcess::ChildProcess(const std::filesystem::path& program, const FileDescriptor& socket,
                           const std::map<std::string, std::string>& changes)
    : m_output(platform::createMemoryFile(0))
{
    try {
        m_id = platform::startChild({program, changes, m_output, socket, socketDescriptor});
    } catch (const std::system_error& error) {
        throw Error(Error::Kind::Device, Message("worker-cannot-start", "could not start %1: %2", program,
                                                 systemMessage(error.code())));
    }
}

std::optional<int> ChildProcess::end()
{
    // Its whole process group is killed, since a driver may have started a compiler.
    if (!isInherited() && !std::exchange(m_ended, true))
        m_status = platform::killChild(m_id, std::chrono::seconds(3));
    return m_status;
}

std::string ChildProcess::output() const
{
    constexpr std::size_t keptBytes = 4000;
    return std::string(trimmed(platform::lastOutput(m_output, keptBytes)));
}

} // namespace satin::worker
