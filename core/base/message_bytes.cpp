#include "base/message_bytes.h"

#include <algorithm>
#include <charconv>

// A message is its code, its wording, the number of its arguments, and then each of those. A number is
// decimal and ends in a colon, and a text has its length before it: `5:about6:%1: %22:...`.

namespace satin {
namespace {

constexpr int deepestNesting = 32;
constexpr std::size_t mostArguments = 9;
constexpr std::size_t longestText = 1 << 20;

class Parser {
public:
    explicit Parser(std::string_view bytes) : m_bytes(bytes) {}

    /// Gives a bound on the length of the message's text, or nothing if the bytes are damaged.
    std::optional<std::size_t> read(Message& message, int depth)
    {
        std::size_t count = 0;
        if (depth > deepestNesting || !read(message.code) || !read(message.wording) || !read(count) ||
            count > mostArguments)
            return std::nullopt;

        // A wording can repeat an argument, so a few bytes could otherwise stand for an endless text.
        std::size_t length = message.wording.size();
        for (std::size_t index = 0; index < count; ++index) {
            const auto inner = read(message.arguments.emplace_back(), depth + 1);
            if (!inner)
                return std::nullopt;
            length += *inner * usesOf(index, message.wording);
        }
        return length <= longestText ? std::optional(length) : std::nullopt;
    }

    bool atEnd() const { return m_bytes.empty(); }

private:
    /// At least one, since a translation may use what a damaged wording does not.
    static std::size_t usesOf(std::size_t index, const std::string& wording)
    {
        const std::string placeholder = '%' + std::to_string(index + 1);
        std::size_t uses = 0;
        for (auto at = wording.find(placeholder); at != std::string::npos;
             at = wording.find(placeholder, at + 1))
            ++uses;
        return std::max<std::size_t>(uses, 1);
    }

    bool read(std::size_t& number)
    {
        const auto [end, error] = std::from_chars(m_bytes.data(), m_bytes.data() + m_bytes.size(), number);
        m_bytes.remove_prefix(end - m_bytes.data());
        if (error != std::errc() || !m_bytes.starts_with(':'))
            return false;
        m_bytes.remove_prefix(1);
        return true;
    }

    bool read(std::string& text)
    {
        std::size_t length = 0;
        if (!read(length) || length > m_bytes.size())
            return false;
        text = m_bytes.substr(0, length);
        m_bytes.remove_prefix(length);
        return true;
    }

    std::string_view m_bytes;
};

} // namespace

std::string bytesOf(const Message& message)
{
    const auto number = [](std::size_t value) { return std::to_string(value) + ':'; };
    std::string bytes = number(message.code.size()) + message.code + number(message.wording.size()) +
                        message.wording + number(message.arguments.size());
    for (const Message& argument : message.arguments)
        bytes += bytesOf(argument);
    return bytes;
}

std::optional<Message> parseMessageBytes(std::string_view bytes)
{
    Parser parser(bytes);
    Message message;
    if (!parser.read(message, 0) || !parser.atEnd())
        return std::nullopt;
    return message;
}

} // namespace satin
