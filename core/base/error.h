#pragma once

#include "base/message.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace satin {

/// The one exception that Satin throws. `what()` is a line or two of English: what failed, and what to do.
class Error : public std::runtime_error {
public:
    enum class Kind {
        Usage,  ///< A setting or an argument is wrong.
        File,   ///< A file cannot be read or written.
        Device, ///< A device or its driver is missing or has failed.
        Memory, ///< The host or a device ran out of memory.
    };

    // A template, so that braces around a text still choose the constructor below.
    template <typename Coded, typename = std::enable_if_t<std::is_same_v<Coded, Message>>>
    Error(Kind kind, Coded message, std::string details = {})
        : std::runtime_error(message.text()), m_kind(kind), m_message(std::move(message)),
          m_details(std::move(details))
    {
    }

#ifndef SATIN_CODED_MESSAGES_ONLY
    /// For other programs. Satin's own errors have codes, so that they can be translated.
    Error(Kind kind, const std::string& message, std::string details = {})
        : Error(kind, Message::verbatim(message), std::move(details))
    {
    }
#endif

    Kind kind() const
    {
        return m_kind;
    }
    /// `what()`, as a code with arguments.
    const Message& message() const
    {
        return m_message;
    }
    /// Longer evidence, such as a compiler's log. Often empty.
    const std::string& details() const
    {
        return m_details;
    }

private:
    Kind m_kind;
    Message m_message;
    std::string m_details;
};

} // namespace satin
