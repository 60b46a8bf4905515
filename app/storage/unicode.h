#pragma once

// A file's name is any bytes and an editor saves in any encoding, but JSON, CSV and terminals want UTF-8.

#include <string>
#include <string_view>

namespace satin {

/// The text with U+FFFD in place of each byte that is not UTF-8.
std::string validUtf8(std::string_view text);

/// A text file's contents without a byte-order mark, converted if they are UTF-16.
std::string textAsUtf8(std::string_view bytes);

/// For text of no stated encoding: as it is if it is UTF-8, and otherwise converted from Latin-1.
std::string utf8OrLatin1(std::string_view text);

/// With a question mark for each letter that Latin-1 lacks.
std::string latin1(std::string_view utf8);

bool isAscii(std::string_view text);

std::string toUtf8(std::wstring_view text);

} // namespace satin
