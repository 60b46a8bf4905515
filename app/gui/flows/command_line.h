#pragma once

#include "filter/settings.h"
#include "gui/base/qt_types.h"

namespace satin::gui {

/// One word for a POSIX shell. Control characters and bytes that are not UTF-8 go in `$'...'`, which bash,
/// zsh and ksh read.
QString shellQuoted(const std::string& word);

/// The `satin-cli` command that gives the same result. `mask` may be empty.
QString commandLine(const Path& input, const Path& output, const Settings& settings, const Path& mask);

} // namespace satin::gui
