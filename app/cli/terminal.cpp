#include "cli/terminal.h"

#include "io/file_bytes.h"
#include "io/unicode.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

namespace satin::cli {
namespace {

constexpr std::string_view clearLine = "\r\x1b[K";

/// One call, so that the lines of several threads or processes do not mix.
void toStandardError(const std::string& text)
{
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool redraws()
{
    const char* kind = std::getenv("TERM");
    return isWatched() && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t lettersIn(std::string_view text)
{
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

} // namespace

void print(std::string_view text)
{
    showProgress({});
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error(Error::Kind::File, "standard output: cannot be written: " + io::systemMessage(errno));
}

void say(std::string_view message, std::string_view details)
{
    std::string text = std::string(redraws() ? clearLine : "") + "satin-cli: " + printable(message) + "\n" +
                       printable(details);
    toStandardError(text.ends_with('\n') ? text : text + "\n");
}

void complain(const Error& error)
{
    say(error.what(), error.details());
}

bool isWatched()
{
    return isatty(STDERR_FILENO) != 0;
}

void showProgress(std::string_view text)
{
    if (!redraws())
        return;
    winsize window{};
    const std::size_t columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
    // No letter is wider than its bytes, so a line cut by bytes never wraps.
    std::string line = printable(text.substr(0, text.find('\n')));
    std::size_t length = std::min(line.size(), columns - 1);
    while (length > 0 && (line[length] & 0xc0) == 0x80)
        --length;
    toStandardError(std::string(clearLine) + line.substr(0, length));
}

std::string printable(std::string_view text)
{
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    for (const char letter : io::validUtf8(text)) {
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
