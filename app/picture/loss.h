#pragma once

#include "base/message.h"

#include <algorithm>
#include <vector>

namespace satin {

/// Something that a file holds, and that its result will not.
struct Loss {
    /// By the option that asks for it.
    enum class Kind {
        /// None does: frames, pages, depth, transparency, values, or what comes with the picture.
        Content,
        /// Stripping the metadata.
        Tags,
        /// Converting to sRGB.
        Colours,
        /// It comes of an option, or nothing goes that could be missed.
        Asked,
    };

    Kind kind = Kind::Content;
    /// Worded as a note.
    Message message;

    bool operator==(const Loss&) const = default;
};

using Losses = std::vector<Loss>;

/// Adds those whose codes are new, so that a thousand pages give no more than one.
inline void addNewKinds(Losses& losses, const Losses& more)
{
    for (const Loss& loss : more) {
        if (std::ranges::none_of(losses,
                                 [&](const Loss& known) { return known.message.code == loss.message.code; }))
            losses.push_back(loss);
    }
}

inline std::vector<Message> messagesOf(const Losses& losses)
{
    std::vector<Message> messages;
    for (const Loss& loss : losses)
        messages.push_back(loss.message);
    return messages;
}

} // namespace satin
