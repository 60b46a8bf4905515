#pragma once

#include <filesystem>
#include <string>

namespace satin {

/// A text that changes when the file does: its size and the time of its last change. Empty if there is no
/// such file. Any thread may call.
inline std::string stampOf(const std::filesystem::path& file)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        return {};
    const auto changed = std::filesystem::last_write_time(file, error).time_since_epoch();
    return std::to_string(size) + '@' + std::to_string(changed.count());
}

} // namespace satin
