#pragma once

// Folders to write in. Any thread may call.

#include <filesystem>
#include <string>
#include <system_error>

namespace satin::platform {

/// No error if this user may make files there.
std::error_code whyNoFileCanBeMadeIn(const std::filesystem::path& folder);

/// A new folder in the system's temporary one, for this user alone. Empty if none can be made.
std::filesystem::path makeTemporaryFolder(const std::string& prefix);

} // namespace satin::platform
