#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

namespace satin {

/// What a folder holds, in the order of the names' bytes; nothing if it cannot be read.
inline std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        entries.push_back(entry->path());
    std::sort(entries.begin(), entries.end());
    return entries;
}

} // namespace satin
