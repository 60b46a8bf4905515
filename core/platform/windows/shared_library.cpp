#include "platform/shared_library.h"

#include "platform/this_process.h"
#include "platform/windows/handles.h"

#include <psapi.h>

#include <array>

namespace satin::platform {
namespace {

std::filesystem::path fileOfModule(HMODULE module)
{
    return pathFrom([module](wchar_t* text, DWORD room) { return GetModuleFileNameW(module, text, room); });
}

std::filesystem::path systemLibrary(const std::string& name)
{
    return std::filesystem::path(pathFrom(GetSystemDirectoryW)) / name;
}

} // namespace

LoadedLibrary loadLibrary(const std::string& name)
{
    const HMODULE library =
        LoadLibraryExW(std::filesystem::path(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (library == nullptr)
        return {.problem = lastError().message()};
    return {.file = fileOfModule(library).string()};
}

// The engine is linked into each program here.
std::filesystem::path ownFolder()
{
    return programPath().parent_path();
}

std::string libraryDefining(const char* symbol)
{
    std::array<HMODULE, 256> modules{};
    DWORD needed = 0;
    EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof modules, &needed);
    for (const HMODULE module : modules) {
        if (module != nullptr && GetProcAddress(module, symbol) != nullptr)
            return fileOfModule(module).string();
    }
    return {};
}

bool isLibraryMissing(const std::string& name, const std::string& /*output*/)
{
    std::error_code ignored;
    return !std::filesystem::exists(systemLibrary(name), ignored);
}

std::vector<std::filesystem::path> filesBehindLibrary(const std::string& name)
{
    return {systemLibrary(name)};
}

} // namespace satin::platform
