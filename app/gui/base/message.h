#pragma once

#include <QString>

namespace satin::gui {

/// Something to tell the user. Both texts are plain, never markup.
struct Message {
    enum class Kind { Done, Note, Error };

    Kind kind = Kind::Note;
    QString text;
    /// Longer evidence, shown on request. Often empty.
    QString details;

    bool operator==(const Message&) const = default;
};

} // namespace satin::gui
