#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace satin {

/// The one exception that Satin throws. `what()` is a line or two for a person: what failed, and what to do.
class Error : public std::runtime_error {
public:
    enum class Kind {
        Usage,  ///< A setting or an argument is wrong.
        File,   ///< A file cannot be read or written.
        Device, ///< A device or its driver is missing or has failed.
        Memory, ///< The host or a device ran out of memory.
    };

    Error(Kind kind, const std::string& message, std::string details = {})
        : std::runtime_error(message), m_kind(kind), m_details(std::move(details))
    {
    }

    Kind kind() const { return m_kind; }

    /// Longer evidence, such as a compiler's log. Often empty.
    const std::string& details() const { return m_details; }

private:
    Kind m_kind;
    std::string m_details;
};

} // namespace satin
