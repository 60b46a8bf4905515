#pragma once

#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace satin {

/// English text in which `%1` to `%9` stand for a message's arguments. It compiles only if it uses each of
/// `ArgumentCount` arguments, and no other.
template <std::size_t ArgumentCount>
struct Wording {
    // NOLINTNEXTLINE(google-explicit-constructor): it is made from a literal where a message is written.
    consteval Wording(const char* literal) : english(literal)
    {
        unsigned used = 0;
        for (std::size_t at = 0; at + 1 < english.size(); ++at) {
            if (english[at] == '%' && english[at + 1] >= '1' && english[at + 1] <= '9')
                used |= 1U << (english[at + 1] - '1');
        }
        if (used != (1U << ArgumentCount) - 1)
            throw std::invalid_argument("the wording and the arguments do not match");
    }

    std::string_view english;
};

/// Something to tell a person: a code and its arguments, which a program can put into any language.
///
/// Write one as `Message("file-empty", "%1 is empty", path)`, with both texts as literals, so that xgettext
/// finds them. Errors and notes start in lower case and have no full stop, so that they can follow a name or
/// be the argument of another message.
struct Message {
    /// Gives the wording to use for a message's code.
    using Translator = std::function<std::string(const Message&)>;

    Message() = default;

    /// An argument is another message, a whole number, a path, or text that is the same in every language.
    /// Explicit, because xgettext finds messages by the word `Message` before their literals.
    template <typename... Arguments>
    explicit Message(std::string_view name, Wording<sizeof...(Arguments)> text, const Arguments&... values)
        : code(name), wording(text.english), arguments{argumentOf(values)...}
    {
    }

    /// Text that is never translated, such as a file's name or a driver's own words.
    static Message verbatim(std::string text);

    bool empty() const { return wording.empty(); }
    /// In English, unless a translator is given.
    std::string text(const Translator& translate = {}) const;

    bool operator==(const Message&) const = default;

    /// Lower-case words joined by hyphens. Empty for verbatim text.
    std::string code;
    std::string wording;
    std::vector<Message> arguments;

private:
    template <typename Value>
    static Message argumentOf(const Value& value)
    {
        if constexpr (std::is_same_v<Value, Message>)
            return value;
        else if constexpr (std::is_integral_v<Value>)
            return verbatim(std::to_string(value));
        else if constexpr (requires { value.string(); })
            return verbatim(value.string());
        else
            return verbatim(std::string(value));
    }
};

/// "a, b, c".
Message commaList(const std::vector<Message>& items);
/// "a; b; c", for whole clauses.
Message semicolonList(const std::vector<Message>& clauses);
/// "a, b and c".
Message allOf(const std::vector<Message>& items);
/// "a, b or c".
Message oneOf(const std::vector<Message>& items);
/// "name: message", for a message about a file or a device.
Message about(std::string_view name, const Message& message);

/// Each message in English.
std::vector<std::string> textsOf(const std::vector<Message>& messages);

/// In English.
std::ostream& operator<<(std::ostream& stream, const Message& message);

} // namespace satin
