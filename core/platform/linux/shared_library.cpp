#include "platform/shared_library.h"

#include "platform/this_process.h"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <sstream>

namespace satin::platform {

LoadedLibrary loadLibrary(const std::string& name)
{
    void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    link_map* loaded = nullptr;
    if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, &loaded) != 0)
        return {.problem = dlerror()};
    return {.file = loaded->l_name};
}

std::filesystem::path ownFolder()
{
    static const char inThisFile = 0;
    Dl_info ignored{};
    void* loaded = nullptr;
    // The linker noted the folder as it loaded the library, so a later change of directory does not matter.
    std::array<char, PATH_MAX> folder{};
    const bool isLibrary = dladdr1(&inThisFile, &ignored, &loaded, RTLD_DL_LINKMAP) != 0 &&
                           *static_cast<link_map*>(loaded)->l_name != 0 &&
                           dlinfo(loaded, RTLD_DI_ORIGIN, folder.data()) == 0;
    return isLibrary ? std::filesystem::path(folder.data()) : programPath().parent_path();
}

std::string libraryDefining(const char* symbol)
{
    Dl_info library{};
    const bool found = dladdr(dlsym(RTLD_DEFAULT, symbol), &library) != 0 && library.dli_fname != nullptr;
    return found ? library.dli_fname : "";
}

bool isLibraryMissing(const std::string& name, const std::string& output)
{
    // The dynamic linker prints the name of the library that it misses.
    return output.find(name) != std::string::npos;
}

std::vector<std::filesystem::path> filesBehindLibrary(const std::string& name)
{
    if (name.find('/') != std::string::npos)
        return {name};
    std::vector<std::filesystem::path> files{"/etc/ld.so.cache"};
    const char* searchPath = std::getenv("LD_LIBRARY_PATH");
    std::istringstream folders(searchPath != nullptr ? searchPath : "");
    for (std::string folder; std::getline(folders, folder, ':');)
        files.push_back(std::filesystem::path(folder) / name);
    return files;
}

} // namespace satin::platform
