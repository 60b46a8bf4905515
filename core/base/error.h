#pragma once

#include "base/message.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace satin {

/// All that Satin throws. `what()` is a line or two of English: what failed, and what to do.
class Error : public std::runtime_error {
public:
    enum class Kind {
        Usage,  ///< A setting or an argument is wrong.
        File,   ///< A file cannot be read or written.
        Device, ///< A device or its driver is missing or has failed.
        Memory, ///< The host or a device ran out of memory.
    };

    Error(Kind kind, Message message, std::string details = {})
        : std::runtime_error(message.text()), m_kind(kind), m_message(std::move(message)),
          m_details(std::move(details))
    {
    }

    Kind kind() const { return m_kind; }
    /// `what()`, as a code with arguments.
    const Message& message() const { return m_message; }
    /// Longer evidence, such as a compiler's log. Often empty.
    const std::string& details() const { return m_details; }

private:
    Kind m_kind;
    Message m_message;
    std::string m_details;
};

} // namespace satin
