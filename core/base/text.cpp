#include "base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <sstream>

namespace satin {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number value{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || stop != text.data() + text.size())
        return std::nullopt;
    return value;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blank(" \t\r\n\0", 5);
    text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
    return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    for (;;) {
        const auto end = text.find(separator);
        pieces.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos)
            return pieces;
        text.remove_prefix(end + 1);
    }
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool startsWithAny(std::string_view text, std::string_view prefixes)
{
    return std::ranges::any_of(split(prefixes, ' '),
                               [text](std::string_view prefix) { return text.starts_with(prefix); });
}

bool containsAny(std::string_view text, std::string_view parts)
{
    return std::ranges::any_of(split(parts, ' '),
                               [text](std::string_view part) { return contains(text, part); });
}

std::string joined(const std::vector<std::string>& pieces, std::string_view separator)
{
    std::string result;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data())
            result += separator;
        result += piece;
    }
    return result;
}

std::optional<int> parseInteger(std::string_view text)
{
    return parseWhole<int>(text);
}

std::optional<double> parseDecimal(std::string_view text)
{
    std::string pointed(text);
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    const auto value = parseWhole<double>(pointed);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<int> parseSteps(std::string_view text, int stepsPerUnit)
{
    // In "1,000" the comma more likely marks thousands, and guessing wrongly would misread it as 1.
    if (const auto pieces = split(text, ',');
        stepsPerUnit == 1 && pieces.size() == 2 && pieces[1].size() == 3)
        return std::nullopt;
    const auto number = parseDecimal(text);
    if (!number || std::abs(*number * stepsPerUnit) > std::numeric_limits<int>::max())
        return std::nullopt;
    const double steps = std::round(*number * stepsPerUnit);
    return std::abs(*number * stepsPerUnit - steps) <= 1e-6 ? std::optional(static_cast<int>(steps))
                                                            : std::nullopt;
}

std::string environmentText(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string fileText(const std::filesystem::path& path)
{
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

} // namespace satin
