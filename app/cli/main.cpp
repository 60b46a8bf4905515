#include "cli/commands.h"
#include "cli/terminal.h"
#include "platform/console.h"

#include <cstdlib>

namespace satin::cli {
namespace {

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
    satin::platform::prepareProgram();

    DeviceOpening device;
    const ExitStatus status = runArguments({argv + std::min(argc, 1), argv + argc}, device);
    // Nobody should wait for a driver that no image needed. Its worker ends with this process.
    if (device.isPending())
        std::_Exit(status);
    return status;
}
