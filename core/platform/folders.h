#pragma once

// Folders to read and to write in. Any thread may call.

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace satin::platform {

struct FolderEntry {
    std::filesystem::path path;
    /// Of what it leads to, if it is a link.
    std::filesystem::file_type type = std::filesystem::file_type::none;
    bool isLink = false;
    /// By a name that starts with a dot, or by Windows's attribute.
    bool isHidden = false;
};

/// In no order. After an error, it has what was read until then.
std::vector<FolderEntry> listFolder(const std::filesystem::path& folder, std::error_code& error);

enum class UserFolder { Cache, Config, Data };

/// Satin's own folder of that kind, which need not exist. On any system, `XDG_CACHE_HOME` and its like choose
/// the place.
std::filesystem::path userFolder(UserFolder kind);
/// Where it is without such a variable.
std::filesystem::path usualUserFolder(UserFolder kind);

/// A new folder in the system's temporary one, for this user alone. Empty if none can be made.
std::filesystem::path makeTemporaryFolder(const std::string& prefix);

} // namespace satin::platform
