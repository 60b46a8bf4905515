#include "platform/file_key.h"

#include <sys/stat.h>

#include <ctime>

namespace satin::platform {
namespace {

std::string textOfTime(const std::timespec& time)
{
    return std::to_string(time.tv_sec) + '.' + std::to_string(time.tv_nsec);
}

/// Without the disk's number, which may change from one mount to the next.
std::string keyOfStatus(const struct stat& status)
{
    return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
           textOfTime(status.st_mtim);
}

} // namespace

std::string fileKey(const std::filesystem::path& file)
{
    struct stat status {};
    return stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? keyOfStatus(status) : "";
}

std::string cacheKey(const std::filesystem::path& file)
{
    // FAT's clock is the coarsest.
    constexpr std::time_t secondsPerTick = 2;
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        std::time(nullptr) <= status.st_ctim.tv_sec + secondsPerTick)
        return {};
    return keyOfStatus(status) + ' ' + textOfTime(status.st_ctim);
}

} // namespace satin::platform
