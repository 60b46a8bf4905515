#include "platform/staged_file.h"

#include "platform/windows/handles.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t pieceBytes = 1 << 20;

OVERLAPPED placeAt(std::uint64_t offset)
{
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

/// While this is set, Windows deletes the file when its handle is closed, even by a kill.
std::error_code setDeletedOnClose(const FileDescriptor& file, bool isDeleted)
{
    FILE_DISPOSITION_INFO disposition{isDeleted};
    return errorUnless(SetFileInformationByHandle(handleOf(file), FileDispositionInfo, &disposition,
                                                  sizeof disposition) != 0);
}

/// Virus scanners, the search index and Explorer's thumbnails hold files open for a moment.
template <typename Attempt>
std::error_code patiently(const Attempt& attempt)
{
    std::error_code error = attempt();
    for (std::chrono::milliseconds pause(10); error == heldByAnotherProgram() && pause.count() < 1000;
         pause *= 2) {
        std::this_thread::sleep_for(pause);
        error = attempt();
    }
    return error;
}

bool isOpenElsewhere(const fs::path& file)
{
    return !owned(CreateFileW(file.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr)) &&
           lastError() == heldByAnotherProgram();
}

} // namespace

StagedFile::~StagedFile()
{
    m_file = {};
    if (!m_hiddenName.empty())
        DeleteFileW(m_hiddenName.c_str());
}

std::error_code StagedFile::createIn(const fs::path& folder)
{
    const fs::path name = hiddenNameIn(folder);
    m_file = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE | DELETE, 0, nullptr, CREATE_NEW,
                               FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!m_file)
        return lastError();
    m_hiddenName = name;
    return setDeletedOnClose(m_file, true);
}

std::error_code StagedFile::createInMemory()
{
    m_file = createTemporaryFile();
    return errorUnless(static_cast<bool>(m_file));
}

std::error_code StagedFile::writeAt(std::uint64_t offset, std::string_view bytes)
{
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count), offset += count) {
        OVERLAPPED place = placeAt(offset);
        if (WriteFile(handleOf(m_file), bytes.data(), std::min(bytes.size(), 16 * pieceBytes), &count,
                      &place) == 0)
            return lastError();
    }
    return {};
}

std::error_code StagedFile::readAt(std::uint64_t offset, std::string& bytes) const
{
    OVERLAPPED place = placeAt(offset);
    DWORD count = 0;
    if (ReadFile(handleOf(m_file), bytes.data(), bytes.size(), &count, &place) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF)
        return lastError();
    bytes.resize(count);
    return {};
}

std::error_code StagedFile::sendTo(const fs::path& stream) const
{
    const FileDescriptor target =
        stream == "-" ? duplicated(GetStdHandle(STD_OUTPUT_HANDLE)) : openExisting(stream, GENERIC_WRITE);
    std::error_code error = errorUnless(static_cast<bool>(target));
    std::string piece(pieceBytes, '\0');
    for (std::uint64_t sent = 0; !error; sent += piece.size()) {
        error = readAt(sent, piece);
        if (error || piece.empty())
            break;
        DWORD count = 0;
        error = errorUnless(WriteFile(handleOf(target), piece.data(), piece.size(), &count, nullptr) != 0);
    }
    return error;
}

std::error_code StagedFile::copyDatesOf(const fs::path& other)
{
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    return errorUnless(GetFileAttributesExW(other.c_str(), GetFileExInfoStandard, &facts) != 0 &&
                       SetFileTime(handleOf(m_file), &facts.ftCreationTime, &facts.ftLastAccessTime,
                                   &facts.ftLastWriteTime) != 0);
}

std::error_code StagedFile::syncFor(const fs::path& /*target*/)
{
    return errorUnless(FlushFileBuffers(handleOf(m_file)) != 0);
}

std::error_code StagedFile::publish(const fs::path& target, bool replaces)
{
    if (const std::error_code error = setDeletedOnClose(m_file, false))
        return error;
    m_file = {};
    // As far as this user may, and the file system can.
    std::vector<std::byte> permissions(64 << 10);
    if (DWORD size = 0; GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION, permissions.data(),
                                         permissions.size(), &size) != 0)
        SetFileSecurityW(m_hiddenName.c_str(), DACL_SECURITY_INFORMATION, permissions.data());

    const DWORD flags = MOVEFILE_WRITE_THROUGH | (replaces ? MOVEFILE_REPLACE_EXISTING : 0);
    const std::error_code error = patiently([&] {
        const std::error_code refusal =
            errorUnless(MoveFileExW(m_hiddenName.c_str(), target.c_str(), flags) != 0);
        // Windows says of a target that is open only that access is denied.
        return refusal == std::errc::permission_denied && isOpenElsewhere(target) ? heldByAnotherProgram()
                                                                                  : refusal;
    });
    if (!error)
        m_hiddenName.clear();
    return error;
}

std::error_code checkWriteAccess(const fs::path& file)
{
    return patiently([&] { return errorUnless(static_cast<bool>(openExisting(file, GENERIC_WRITE))); });
}

// `publish` has waited already.
void syncFolder(const fs::path& /*folder*/) {}

} // namespace satin::platform
