#include "io/file_bytes.h"

#include "base/error.h"
#include "base/text.h"
#include "platform/file_descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>

namespace satin::io {
namespace {

[[noreturn]] void fail(int error)
{
    throw Error(Error::Kind::File, "cannot be read: " + systemMessage(error));
}

} // namespace

FileBytes::FileBytes(const std::filesystem::path& path, std::size_t copyLimit)
{
    const FileDescriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0)
        fail(errno);
    // A terminal would wait for typing, and /dev/zero would never end.
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
        throw Error(Error::Kind::File, "it is a terminal or a device, not a file or a pipe");

    const auto size = static_cast<std::size_t>(status.st_size);
    if (S_ISREG(status.st_mode) && size > copyLimit) {
        const void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
        if (address != MAP_FAILED) {
            m_mapping = {static_cast<const char*>(address), size};
            return;
        }
    }
    m_copy.reserve(size);
    std::array<char, 1 << 16> piece{};
    while (const ssize_t count = read(file.get(), piece.data(), piece.size())) {
        if (count > 0)
            m_copy.append(piece.data(), static_cast<std::size_t>(count));
        else if (errno != EINTR)
            fail(errno);
    }
}

FileBytes::~FileBytes()
{
    if (!m_mapping.empty())
        munmap(const_cast<char*>(m_mapping.data()), m_mapping.size());
}

std::string systemMessage(int error)
{
    const std::string text = std::generic_category().message(error);
    return lowered(text.substr(0, 1)) + text.substr(1);
}

} // namespace satin::io
