#include "platform/this_process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

namespace satin::platform {
namespace {

static_assert(std::is_same_v<ProcessId, pid_t>);

std::uint64_t limitOf(int resource)
{
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

} // namespace

ProcessId processId()
{
    return getpid();
}

std::filesystem::path programPath()
{
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

bool setEnvironmentVariable(const char* name, const char* value)
{
    return setenv(name, value, 1) == 0;
}

std::uint64_t fileSizeLimit()
{
    return limitOf(RLIMIT_FSIZE);
}

std::vector<std::uint64_t> memoryLimits()
{
    return {limitOf(RLIMIT_AS), limitOf(RLIMIT_DATA)};
}

} // namespace satin::platform
