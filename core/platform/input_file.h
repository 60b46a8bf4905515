#pragma once

#include "platform/file_descriptor.h"

#include <filesystem>
#include <span>

namespace satin::platform {

/// Something that is open for reading, and that no child process inherits. Failures are thrown as
/// `std::system_error`. For one thread at a time.
class InputFile {
public:
    enum class Kind { Regular, Device, Other };

    explicit InputFile(const std::filesystem::path& path);
    static InputFile standardInput();

    /// A terminal is a device, and a pipe is `Other`.
    Kind kind() const { return m_kind; }
    /// In bytes, as it was when a regular file was opened.
    std::size_t size() const { return m_size; }
    const FileDescriptor& descriptor() const { return m_file; }

    /// Gives the number of bytes read, which is zero only at the end.
    std::size_t readSome(std::span<char> bytes) const;

private:
    explicit InputFile(FileDescriptor file);

    FileDescriptor m_file;
    Kind m_kind = Kind::Other;
    std::size_t m_size = 0;
};

} // namespace satin::platform
