#pragma once

// What the window tells the user, in the window's language. Any thread may call.

#include "base/message.h"

#include <QString>

#include <string_view>

namespace satin {
struct Notice;
}

namespace satin::gui {

/// Something for the banner to show. Both texts are plain, never markup.
struct Report {
    /// The gravest last.
    enum class Kind { Done, Note, Error };

    Kind kind = Kind::Note;
    QString text;
    /// Longer evidence, shown on request. Often empty.
    QString details;

    bool operator==(const Report&) const = default;
};

/// The window's wording for a message's code, with its placeholders left in: a `Message::Translator`.
std::string wordingInWindow(const Message& message);

/// A message of the engine or the files as it stands: a label, or a clause to put into a longer text.
QString translated(const Message& message);

/// The same as a sentence, with a capital letter and a full stop.
QString sentenceOf(const Message& message);

Report reportOf(const Notice& notice);

/// The report of the exception that is being handled.
Report currentFailure();

} // namespace satin::gui
