#include "platform/console.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>

namespace satin::platform {
namespace {

int descriptorOf(Stream stream)
{
    return stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO;
}

} // namespace

bool isTerminal(Stream stream)
{
    return isatty(descriptorOf(stream)) != 0;
}

std::optional<int> terminalColumns(Stream stream)
{
    winsize window{};
    if (ioctl(descriptorOf(stream), TIOCGWINSZ, &window) != 0 || window.ws_col == 0)
        return std::nullopt;
    return window.ws_col;
}

void prepareProgram()
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace satin::platform
