#include "platform/folders.h"

#include "platform/system_errors.h"

#include <unistd.h>

#include <cstdlib>

namespace satin::platform {

std::error_code whyNoFileCanBeMadeIn(const std::filesystem::path& folder)
{
    return access(folder.c_str(), W_OK | X_OK) == 0 ? std::error_code() : lastError();
}

std::filesystem::path makeTemporaryFolder(const std::string& prefix)
{
    std::error_code error;
    std::string pattern = std::filesystem::temp_directory_path(error) / (prefix + "-XXXXXX");
    return !error && mkdtemp(pattern.data()) != nullptr ? pattern : std::string();
}

} // namespace satin::platform
