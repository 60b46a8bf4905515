#include "platform/folders.h"

#include <array>
#include <cstdlib>

namespace satin::platform {

std::filesystem::path userFolder(UserFolder kind)
{
    constexpr std::array variables{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"};
    const char* value = std::getenv(variables.at(static_cast<std::size_t>(kind)));
    const std::filesystem::path chosen = value != nullptr ? value : "";
    return chosen.has_root_directory() ? chosen / "satin" : usualUserFolder(kind);
}

} // namespace satin::platform
