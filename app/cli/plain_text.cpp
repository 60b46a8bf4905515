#include "cli/plain_text.h"

#include "storage/unicode.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace satin::cli {
namespace {

std::size_t lettersIn(std::string_view text)
{
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

} // namespace

std::string printable(std::string_view text)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    for (const char letter : validUtf8(text)) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f)
            result.append("\\x").append({digits[byte >> 4], digits[byte & 15]});
        else
            result += letter;
    }
    return result;
}

std::string fixed(double number, int decimals)
{
    std::array<char, 400> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed, decimals)
                .ptr};
}

std::string table(const std::vector<std::vector<std::string>>& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        // A row's last cell may run on without widening its column.
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], lettersIn(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text.append(row[column])
                .append(column + 1 < row.size() ? widths[column] - lettersIn(row[column]) + 2 : 0, ' ');
        text += '\n';
    }
    return printable(text);
}

} // namespace satin::cli
