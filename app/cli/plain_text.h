#pragma once

// Making text for a person to read in a terminal. Any thread may call.

#include <string>
#include <string_view>
#include <vector>

namespace satin::cli {

/// Valid UTF-8 in which control characters are spelled out, so that no file's name can steer the terminal.
std::string printable(std::string_view text);

/// With this many decimals, in any locale.
std::string fixed(double number, int decimals);

/// Rows as lines, with the columns lined up.
std::string table(const std::vector<std::vector<std::string>>& rows);

} // namespace satin::cli
