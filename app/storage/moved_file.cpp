#include "storage/moved_file.h"

#include "base/folder_entries.h"
#include "platform/file_key.h"

namespace satin {

namespace fs = std::filesystem;

fs::path whereIs(const fs::path& earlier, const std::string& key)
{
    const auto isThere = [&key](const fs::path& file) { return platform::fileKey(file) == key; };
    if (key.empty() || isThere(earlier))
        return key.empty() ? fs::path() : earlier;

    // `below` leads to the file from the highest of its folders that has gone.
    fs::path folder = earlier.parent_path();
    fs::path below;
    for (std::error_code ignored; folder.has_relative_path() && !fs::is_directory(folder, ignored);
         folder = folder.parent_path())
        below = earlier.lexically_relative(folder);

    for (const fs::path& searched : {folder, folder.parent_path()}) {
        for (const fs::path& entry : entriesOf(searched)) {
            for (const fs::path& file : {entry, entry / (below.empty() ? earlier.filename() : below)}) {
                if (isThere(file))
                    return file;
            }
        }
    }
    return {};
}

} // namespace satin
