#include "storage/file_bytes.h"

#include "base/error.h"
#include "base/system_message.h"

#include <array>

namespace satin {
namespace {

using platform::InputFile;

/// Leaves `mapping` empty on a file system that cannot map files.
void tryToMap(const InputFile& file, std::optional<platform::MappedFile>& mapping)
try {
    mapping.emplace(file);
} catch (const std::system_error&) {
    mapping.reset();
}

std::string readAll(const InputFile& file)
{
    std::string bytes;
    bytes.reserve(file.size());
    std::array<char, 1 << 16> piece{};
    while (const std::size_t count = file.readSome(piece))
        bytes.append(piece.data(), count);
    return bytes;
}

} // namespace

FileBytes::FileBytes(const std::filesystem::path& path, std::size_t copyLimit)
{
    try {
        const InputFile& file = m_file.emplace(path == "-" ? InputFile::standardInput() : InputFile(path));
        // A terminal would wait for typing, and /dev/zero would never end.
        if (file.kind() == InputFile::Kind::Device)
            throw Error(Error::Kind::File,
                        Message("file-is-device", "it is a terminal or a device, not a file or a pipe"));
        if (file.size() > copyLimit)
            tryToMap(file, m_mapping);
        if (!m_mapping) {
            m_copy = readAll(file);
            m_file.reset();
        }
    } catch (const std::system_error& error) {
        throw Error(Error::Kind::File,
                    Message("file-unreadable", "cannot be read: %1", systemMessage(error.code())));
    }
}

void FileBytes::checkUnchanged() const
{
    if (m_mapping && m_mapping->hasChanged())
        throw Error(
            Error::Kind::File,
            Message("file-changed", "it was changed, cut short or taken away while it was being read"));
}

void FileBytes::releasePages() const
{
    if (m_mapping)
        m_mapping->releasePages();
}

std::string_view FileBytes::view() const
{
    if (!m_mapping)
        return m_copy;
    return {reinterpret_cast<const char*>(m_mapping->bytes().data()), m_mapping->bytes().size()};
}

} // namespace satin
