#pragma once

// Telling files apart without reading them. Any thread may call.

#include <filesystem>
#include <string>

namespace satin::platform {

/// A text that stays with a regular file when it is renamed or moved within its disk, and that changes when
/// the file is written to or replaced. Empty if there is no such file.
std::string fileKey(const std::filesystem::path& file);

/// The key under which facts about the contents may be cached: not even a program that restores the file's
/// dates can keep it. Empty for a file so new that the clock could not tell its next change from its last.
std::string cacheKey(const std::filesystem::path& file);

} // namespace satin::platform
