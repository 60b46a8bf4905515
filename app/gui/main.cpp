// satin: the window.

#include "base/error.h"
#include "gui/shell/application.h"
#include "gui/shell/launch.h"
#include "gui/shell/main_window.h"
#include "gui/shell/workspace.h"
#include "platform/console.h"

#include <QApplication>

#include <iostream>

namespace {

int showWindow(const satin::gui::Launch& launch, char* programName)
{
    using namespace satin::gui;

    // Qt gets no arguments, or it would take a file named `-style` for one of its own.
    int argumentCount = 1;
    std::array<char*, 2> arguments{programName, nullptr};
    const QApplication application(argumentCount, arguments.data());
    Preferences preferences;
    setUpApplication(preferences);
    satin::Devices devices;
    MainWindow window(preferences, devices, launch.edit, launch.device);
    if (launch.isForCaller)
        window.editForCaller(launch.paths.front());
    else if (launch.paths.empty())
        window.workspace().opener.resume();
    else
        window.workspace().opener.open(launch.paths);
    window.show();
    const int status = QApplication::exec();
    // The window waits for its threads as it goes, and they must not be waiting for a compiler or a hung
    // driver.
    devices.shutDown();
    return status;
}

} // namespace

int main(int argc, char** argv)
{
    satin::platform::prepareProgram();
    try {
        const satin::gui::Launch launch = satin::gui::parseLaunch({argv + 1, argv + argc});
        if (!launch.answer.empty()) {
            std::cout << launch.answer;
            return 0;
        }
        satin::gui::checkDisplay();
        return showWindow(launch, argv[0]);
    } catch (const satin::Error& error) {
        std::cerr << "satin: " << error.what() << '\n';
        return error.kind() == satin::Error::Kind::Usage ? 2 : 1;
    } catch (const std::exception& error) {
        std::cerr << "satin: " << error.what() << '\n';
        return 1;
    }
}
