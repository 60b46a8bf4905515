#pragma once

// The window's command line. It is read before Qt starts, so help and errors need no display.

#include "edit/edit.h"

#include <filesystem>
#include <string>
#include <vector>

namespace satin::gui {

struct Launch {
    std::vector<std::filesystem::path> paths;
    /// One Surface Blur layer, if an option has set its radius or its threshold.
    std::optional<Edit> edit;
    /// Whether the one path is a file that another program wants back.
    bool isForCaller = false;
    /// Empty for the remembered one.
    std::string device;
    /// The help or the version, if that is all that was asked for.
    std::string answer;
};

/// Takes the arguments after the program's name. Throws a Usage error.
Launch parseLaunch(std::vector<std::string> arguments);

/// Throws an error where Qt, with no display to open, would abort.
void checkDisplay();

} // namespace satin::gui
