#include "platform/this_process.h"

#include "platform/windows/handles.h"

#include <cstdlib>
#include <limits>

namespace satin::platform {

ProcessId processId()
{
    return static_cast<ProcessId>(GetCurrentProcessId());
}

std::filesystem::path programPath()
{
    return pathFrom([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
}

bool setEnvironmentVariable(const char* name, const char* value)
{
    return _putenv_s(name, value) == 0;
}

std::uint64_t fileSizeLimit()
{
    return std::numeric_limits<std::uint64_t>::max();
}

std::vector<std::uint64_t> memoryLimits()
{
    return {};
}

} // namespace satin::platform
