#pragma once

#include <QString>

#include <string_view>

namespace satin {
struct Notice;
}

namespace satin::gui {

/// Something to tell the user. Both texts are plain, never markup. Any thread may make one.
struct Message {
    /// The gravest last.
    enum class Kind { Done, Note, Error };

    Kind kind = Kind::Note;
    QString text;
    /// Longer evidence, shown on request. Often empty.
    QString details;

    bool operator==(const Message&) const = default;
};

/// The engine and the files word their messages to follow `satin-cli: `. This makes a sentence of one, in the
/// window's language.
Message engineMessage(Message::Kind kind, std::string_view text, std::string_view details = {});

Message noticeMessage(const Notice& notice);

/// The message for the exception that is being handled.
Message currentFailure();

} // namespace satin::gui
