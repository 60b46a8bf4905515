#include "platform/file_key.h"

#include "platform/windows/handles.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace satin::platform {
namespace {

struct FileStatus {
    std::string key;
    /// When its contents or its dates last changed, in Windows's units of 100 ns.
    std::int64_t changed = 0;
};

std::string textOfHalves(DWORD high, DWORD low)
{
    return std::to_string(std::uint64_t{high} << 32 | low);
}

/// Absent unless it is a regular file.
std::optional<FileStatus> fileStatusOf(const std::filesystem::path& path)
{
    const FileDescriptor file = openExisting(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    FILE_BASIC_INFO dates{};
    if (!file || GetFileInformationByHandle(handleOf(file), &facts) == 0 ||
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ||
        GetFileInformationByHandleEx(handleOf(file), FileBasicInfo, &dates, sizeof dates) == 0)
        return std::nullopt;
    // FAT has no time of change.
    return FileStatus{textOfHalves(facts.nFileIndexHigh, facts.nFileIndexLow) + ' ' +
                          textOfHalves(facts.nFileSizeHigh, facts.nFileSizeLow) + ' ' +
                          std::to_string(dates.LastWriteTime.QuadPart),
                      std::max(dates.ChangeTime.QuadPart, dates.LastWriteTime.QuadPart)};
}

} // namespace

std::string fileKey(const std::filesystem::path& file)
{
    return fileStatusOf(file).value_or(FileStatus()).key;
}

std::string cacheKey(const std::filesystem::path& file)
{
    // FAT's clock is the coarsest.
    constexpr std::int64_t twoSeconds = 20'000'000;
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    const std::optional<FileStatus> status = fileStatusOf(file);
    if (!status || std::bit_cast<std::int64_t>(now) <= status->changed + twoSeconds)
        return {};
    return status->key + ' ' + std::to_string(status->changed);
}

} // namespace satin::platform
