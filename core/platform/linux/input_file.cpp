#include "platform/input_file.h"

#include "platform/system_errors.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace satin::platform {

InputFile::InputFile(const std::filesystem::path& path)
    : InputFile(FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)))
{
}

InputFile InputFile::standardInput()
{
    return InputFile(FileDescriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)));
}

InputFile::InputFile(FileDescriptor file) : m_file(std::move(file))
{
    struct stat status {};
    if (!m_file || fstat(m_file.get(), &status) != 0)
        throw std::system_error(lastError());
    if (S_ISREG(status.st_mode)) {
        m_kind = Kind::Regular;
        m_size = static_cast<std::size_t>(status.st_size);
    } else if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) {
        m_kind = Kind::Device;
    }
}

std::size_t InputFile::readSome(std::span<char> bytes) const
{
    for (;;) {
        if (const ssize_t count = read(m_file.get(), bytes.data(), bytes.size()); count >= 0)
            return count;
        if (errno != EINTR)
            throw std::system_error(lastError());
    }
}

} // namespace satin::platform
