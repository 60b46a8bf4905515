#pragma once

// Where Satin keeps what belongs to the user. Any thread may call.

#include <filesystem>

namespace satin {

/// `$XDG_CONFIG_HOME/satin`.
std::filesystem::path userConfigFolder();
/// `$XDG_DATA_HOME/satin`.
std::filesystem::path userDataFolder();

} // namespace satin
