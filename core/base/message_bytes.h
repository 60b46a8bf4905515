#pragma once

// Messages as bytes, for a socket or a file. Any thread may call.

#include "base/message.h"

#include <optional>

namespace satin {

std::string bytesOf(const Message& message);

/// Trusts nothing: gives no message for bytes that `bytesOf` would not write, or for one that is nested more
/// deeply or would make a longer text than any real message.
std::optional<Message> parseMessageBytes(std::string_view bytes);

} // namespace satin
