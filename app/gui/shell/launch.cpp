#include "gui/shell/launch.h"

#include "base/error.h"
#include "batch/listing.h"
#include "platform/system.h"

#include <CLI/CLI.hpp>

namespace satin::gui {
namespace {

/// These errors go to the terminal before there is a window, so they are not translated.
[[noreturn]] void refuse(Error::Kind kind, std::string english)
{
    throw Error(kind, Message::verbatim(std::move(english)));
}

} // namespace

Launch parseLaunch(std::vector<std::string> arguments)
{
    Launch launch;
    const auto setterOf = [&launch](std::string_view key) {
        return [&launch, key](const std::string& text) {
            if (!launch.edit)
                launch.edit = Edit{{Layer{SurfaceBlur()}}};
            Operation& operation = launch.edit->layers.front().operation;
            setValue(operation, key, findParameter(operation, key)->parse(text));
        };
    };
    CLI::App parser("Surface Blur with a live preview. For scripts, see satin-cli.", "satin");
    parser.set_version_flag("--version", "satin " SATIN_VERSION "\n");
    // Files are taken as extras, because CLI11 would read a name such as `[a,b]` as a list.
    parser.allow_extras();
    parser
        .add_option_function<std::string>("-r,--radius", setterOf("radius"),
                                          "How far the smoothing reaches, from 1 to 100 pixels (default 5)")
        ->type_name("R");
    parser
        .add_option_function<std::string>(
            "-t,--threshold", setterOf("threshold"),
            "How different two tones may be and still blend, from 0.1 to 255 (default 15)")
        ->type_name("T");
    parser
        .add_option("--device", launch.device,
                    "auto, gpu, cpu, builtin, all, an id, or part of a name (default: as last time)")
        ->type_name("D");
    parser.add_flag("--edit", launch.isForCaller,
                    "Edit one file for another program: Save and Return replaces it, and quits");
    parser.footer("Any other arguments are picture files and folders to open.");

    const auto separator = std::find(arguments.begin(), arguments.end(), "--");
    std::vector<std::string> backwards(std::make_reverse_iterator(separator), arguments.rend());
    try {
        parser.parse(backwards);
    } catch (const CLI::CallForHelp&) {
        return {.answer = parser.help()};
    } catch (const CLI::CallForVersion& version) {
        return {.answer = version.what()};
    } catch (const CLI::ParseError& error) {
        refuse(Error::Kind::Usage, std::string(error.what()) + "; see satin --help");
    }
    for (const std::string& word : parser.remaining()) {
        if (word.starts_with('-'))
            refuse(Error::Kind::Usage, "there is no option " + word + "; see satin --help");
        launch.paths.emplace_back(word);
    }
    if (separator != arguments.end())
        launch.paths.insert(launch.paths.end(), separator + 1, arguments.end());
    if (launch.isForCaller && (launch.paths.size() != 1 || isFolder(launch.paths.front())))
        refuse(Error::Kind::Usage, "--edit needs exactly one file");
    return launch;
}

void checkDisplay()
{
    if (platform::isWindows)
        return;
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (const char* value = std::getenv(name); value != nullptr && *value != 0)
            return;
    }
    refuse(Error::Kind::Device, "there is no display to open a window on; satin-cli works without one");
}

} // namespace satin::gui
