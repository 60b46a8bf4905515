#pragma once

// The dynamic linker. Any thread may call.

#include <filesystem>
#include <string>
#include <vector>

namespace satin::platform {

struct LoadedLibrary {
    /// The file that the name led to.
    std::string file;
    /// Why it could not be loaded, in the linker's own words, or empty.
    std::string problem;
};

/// Loads a library for as long as the process runs. `name` is a path, or a name for the linker to find.
LoadedLibrary loadLibrary(const std::string& name);

/// The folder of the shared library that holds this code, or else that of the program.
std::filesystem::path ownFolder();

/// The path of the loaded library that defines a symbol, or empty.
std::string libraryDefining(const char* symbol);

/// Whether a program that did not start, and printed `output`, lacks this library of the system's.
bool isLibraryMissing(const std::string& name, const std::string& output);

/// The files that decide what `loadLibrary` loads. One of them changes when that library is installed or
/// updated.
std::vector<std::filesystem::path> filesBehindLibrary(const std::string& name);

} // namespace satin::platform
