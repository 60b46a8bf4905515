#pragma once

#include "edit/edit.h"
#include "gui/base/qt_types.h"

namespace satin::gui {

/// One word for a POSIX shell, or for Windows's. Control characters and bytes that are not UTF-8 go in
/// `$'...'`, which bash, zsh and ksh read.
QString shellQuoted(const std::string& word);

/// The `satin-cli` command that gives the edit's result by flags alone. `commandFor` must know a
/// subcommand for the edit, and any mask must name its file.
QString commandLine(const Path& input, const Path& output, const Edit& edit);

/// The command that applies a recipe.
QString commandLine(const Path& input, const Path& output, const Path& recipe);

} // namespace satin::gui
