#pragma once

#include "platform/folders.h"

#include <algorithm>
#include <filesystem>
#include <vector>

namespace satin {

/// What a folder holds, in the order of the names' bytes; nothing if it cannot be read.
inline std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> entries;
    std::error_code ignored;
    for (platform::FolderEntry& entry : platform::listFolder(folder, ignored))
        entries.push_back(std::move(entry.path));
    std::sort(entries.begin(), entries.end());
    return entries;
}

} // namespace satin
