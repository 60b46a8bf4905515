#include "platform/input_file.h"

#include "platform/windows/handles.h"

#include <algorithm>

namespace satin::platform {

InputFile::InputFile(const std::filesystem::path& path) : InputFile(openExisting(path, GENERIC_READ)) {}

InputFile InputFile::standardInput()
{
    return InputFile(duplicated(GetStdHandle(STD_INPUT_HANDLE)));
}

InputFile::InputFile(FileDescriptor file) : m_file(std::move(file))
{
    throwUnless(static_cast<bool>(m_file));
    const DWORD type = GetFileType(handleOf(m_file));
    if (type == FILE_TYPE_CHAR)
        m_kind = Kind::Device;
    if (type != FILE_TYPE_DISK)
        return;
    FILE_STANDARD_INFO facts{};
    throwUnless(GetFileInformationByHandleEx(handleOf(m_file), FileStandardInfo, &facts, sizeof facts) != 0);
    if (facts.Directory != 0)
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    m_kind = Kind::Regular;
    m_size = static_cast<std::size_t>(facts.EndOfFile.QuadPart);
}

std::size_t InputFile::readSome(std::span<char> bytes) const
{
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30));
    // That error is how a pipe ends.
    throwUnless(ReadFile(handleOf(m_file), bytes.data(), wanted, &count, nullptr) != 0 ||
                GetLastError() == ERROR_BROKEN_PIPE);
    return count;
}

} // namespace satin::platform
