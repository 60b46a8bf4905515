#pragma once

#include "gui/base/qt_types.h"
#include "io/recipe.h"

namespace satin::gui {

/// One word for a POSIX shell. Control characters and bytes that are not UTF-8 go in `$'...'`, which bash,
/// zsh and ksh read.
QString shellQuoted(const std::string& word);

/// The `satin-cli` command that gives the same result.
QString commandLine(const Path& input, const Path& output, const io::Recipe& recipe);

} // namespace satin::gui
