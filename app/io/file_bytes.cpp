#include "io/file_bytes.h"

#include "base/error.h"
#include "base/system_message.h"
#include "platform/input_file.h"
#include "platform/memory_mapping.h"

#include <array>

namespace satin::io {
namespace {

using platform::InputFile;
using platform::MemoryMapping;

/// Gives none for a file system that cannot map files.
std::unique_ptr<MemoryMapping> tryToMap(const InputFile& file)
try {
    return std::make_unique<MemoryMapping>(file.descriptor(), file.size(), MemoryMapping::Access::Read);
} catch (const std::system_error&) {
    return nullptr;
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
        const InputFile file = path == "-" ? InputFile::standardInput() : InputFile(path);
        // A terminal would wait for typing, and /dev/zero would never end.
        if (file.kind() == InputFile::Kind::Device)
            throw Error(Error::Kind::File,
                        Message("file-is-device", "it is a terminal or a device, not a file or a pipe"));
        if (file.size() > copyLimit)
            m_mapping = tryToMap(file);
        if (!m_mapping)
            m_copy = readAll(file);
    } catch (const std::system_error& error) {
        throw Error(Error::Kind::File,
                    Message("file-unreadable", "cannot be read: %1", systemMessage(error.code())));
    }
}

FileBytes::~FileBytes() = default;

std::string_view FileBytes::view() const
{
    if (!m_mapping)
        return m_copy;
    return {reinterpret_cast<const char*>(m_mapping->bytes().data()), m_mapping->bytes().size()};
}

} // namespace satin::io
