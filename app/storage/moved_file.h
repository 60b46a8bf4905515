#pragma once

#include <filesystem>
#include <string>

namespace satin {

/// Where the file with this `platform::fileKey` is now. It is found if it or a folder above it was renamed,
/// or if it moved one folder up, down or across. Otherwise the path is empty. Any thread may call.
std::filesystem::path whereIs(const std::filesystem::path& earlier, const std::string& key);

} // namespace satin
