#pragma once

#include <QString>

#include <string_view>

namespace satin::gui {

/// A message of the engine or the files, in the window's words and language. Any thread may call.
///
/// They know nothing of Qt, and build their messages in English from clauses: `NAME: what happened (why);
/// what to do`. Each clause that is known here is replaced. The rest, such as names and a library's own
/// words, stays as it is, so a message that is new or reworded is shown in English and never lost.
QString engineWording(std::string_view text);

} // namespace satin::gui
