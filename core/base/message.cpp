#include "base/message.h"

#include <ostream>

namespace satin {
namespace {

Message withComma(const Message& rest, const Message& next)
{
    return Message("list", "%1, %2", rest, next);
}

template <typename JoinLast>
Message listOf(const std::vector<Message>& items, const JoinLast& joinLast)
{
    Message list = items.empty() ? Message() : items.front();
    for (std::size_t index = 1; index + 1 < items.size(); ++index)
        list = withComma(list, items[index]);
    return items.size() > 1 ? joinLast(list, items.back()) : list;
}

} // namespace

Message Message::verbatim(std::string text)
{
    Message message;
    message.wording = std::move(text);
    return message;
}

std::string Message::text(const Translator& translate) const
{
    if (code.empty())
        return wording;

    // One pass over the wording, so that a per cent sign inside an argument stays as it is.
    const std::string pattern = translate ? translate(*this) : wording;
    std::string result;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto index = static_cast<std::size_t>(pattern[at + 1] - '1');
        if (pattern[at] == '%' && index < arguments.size()) {
            result += arguments[index].text(translate);
            ++at;
        } else {
            result += pattern[at];
        }
    }
    return result;
}

Message commaList(const std::vector<Message>& items)
{
    return listOf(items, withComma);
}

Message semicolonList(const std::vector<Message>& clauses)
{
    Message list;
    for (const Message& clause : clauses)
        list = list.empty() ? clause : Message("list-clauses", "%1; %2", list, clause);
    return list;
}

Message allOf(const std::vector<Message>& items)
{
    return listOf(items, [](const Message& rest, const Message& last) {
        return Message("list-and", "%1 and %2", rest, last);
    });
}

Message oneOf(const std::vector<Message>& items)
{
    return listOf(items, [](const Message& rest, const Message& last) {
        return Message("list-or", "%1 or %2", rest, last);
    });
}

Message about(std::string_view name, const Message& message)
{
    return Message("about", "%1: %2", name, message);
}

std::vector<std::string> textsOf(const std::vector<Message>& messages)
{
    std::vector<std::string> texts;
    texts.reserve(messages.size());
    for (const Message& message : messages)
        texts.push_back(message.text());
    return texts;
}

std::ostream& operator<<(std::ostream& stream, const Message& message)
{
    return stream << message.text();
}

} // namespace satin
