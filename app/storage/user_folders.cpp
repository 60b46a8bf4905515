#include "storage/user_folders.h"

#include "base/text.h"

#include <glib.h>

namespace satin {
namespace {

/// Not GLib's, which remembers its first answer.
std::filesystem::path userFolder(const char* variable, const char* belowHome)
{
    const std::filesystem::path chosen = environmentText(variable);
    return (chosen.is_absolute() ? chosen : std::filesystem::path(g_get_home_dir()) / belowHome) / "satin";
}

} // namespace

std::filesystem::path userConfigFolder()
{
    return userFolder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path userDataFolder()
{
    return userFolder("XDG_DATA_HOME", ".local/share");
}

} // namespace satin
