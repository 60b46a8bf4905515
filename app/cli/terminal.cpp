#include "cli/terminal.h"

#include "base/system_message.h"
#include "base/text.h"
#include "cli/plain_text.h"
#include "platform/console.h"
#include "storage/output_file.h"

#include <algorithm>
#include <cerrno>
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
    return isWatched() && environmentText("TERM") != "dumb";
}

} // namespace

void print(std::string_view text)
{
    showProgress({});
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        refuseToWrite("-", systemMessage({errno, std::generic_category()}));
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
    return platform::isTerminal(platform::Stream::Errors);
}

void showProgress(std::string_view text)
{
    if (!redraws())
        return;
    const std::size_t columns = platform::terminalColumns(platform::Stream::Errors).value_or(80);
    // No letter is wider than its bytes, so a line cut by bytes never wraps.
    std::string line = printable(text.substr(0, text.find('\n')));
    std::size_t length = std::min(line.size(), columns - 1);
    while (length > 0 && (line[length] & 0xc0) == 0x80)
        --length;
    toStandardError(std::string(clearLine) + line.substr(0, length));
}

} // namespace satin::cli
