#include "cli/commands.h"
#include "cli/terminal.h"

#include <fcntl.h>

#include <csignal>

namespace satin::cli {
namespace {

/// If a standard stream is closed, the next file opened would take its number and receive the messages.
void fillClosedStreams()
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
}

ExitStatus runArguments(std::vector<std::string> arguments, DeviceOpening& device)
{
    const auto runCommand = [&]<typename Kind>(const Kind& command) {
        if constexpr (std::is_same_v<Kind, PrintCommand>) {
            print(command.text);
            return Done;
        } else if constexpr (requires { command.device; }) {
            return run(command, device);
        } else {
            return run(command);
        }
    };
    try {
        return std::visit(runCommand, parseArguments(std::move(arguments)));
    } catch (const Error& error) {
        complain(error);
        return statusOf(error);
    } catch (const std::bad_alloc&) {
        say("there is not enough memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return Failed;
}

} // namespace
} // namespace satin::cli

int main(int argc, char** argv)
{
    using namespace satin::cli;
    fillClosedStreams();
    // Past `ulimit -f`, a write then fails like any other and is reported.
    std::signal(SIGXFSZ, SIG_IGN);

    DeviceOpening device;
    const ExitStatus status = runArguments({argv + std::min(argc, 1), argv + argc}, device);
    // Nobody should wait for a driver that no image needed. Its worker ends with this process.
    if (device.isPending())
        std::_Exit(status);
    return status;
}
