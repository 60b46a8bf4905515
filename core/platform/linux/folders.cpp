#include "platform/folders.h"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace satin::platform {
namespace {

namespace fs = std::filesystem;

fs::path homeFolder()
{
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
        return home;
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> texts{};
    getpwuid_r(getuid(), &entry, texts.data(), texts.size(), &found);
    return found != nullptr ? found->pw_dir : "/";
}

/// The entry's own functions answer without a system call, unless it is a link.
fs::file_type typeOf(const fs::directory_entry& entry)
{
    std::error_code ignored;
    return entry.is_regular_file(ignored) ? fs::file_type::regular : entry.status(ignored).type();
}

} // namespace

std::vector<FolderEntry> listFolder(const fs::path& folder, std::error_code& error)
{
    std::vector<FolderEntry> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        entries.push_back({entry->path(), typeOf(*entry), entry->is_symlink(ignored),
                           entry->path().filename().native().starts_with('.')});
    }
    return entries;
}

fs::path usualUserFolder(UserFolder kind)
{
    constexpr std::array belowHome{".cache/satin", ".config/satin", ".local/share/satin"};
    return homeFolder() / belowHome.at(static_cast<std::size_t>(kind));
}

fs::path makeTemporaryFolder(const std::string& prefix)
{
    std::error_code error;
    std::string pattern = fs::temp_directory_path(error) / (prefix + "-XXXXXX");
    return !error && mkdtemp(pattern.data()) != nullptr ? pattern : std::string();
}

} // namespace satin::platform
