#include "gui/flows/monitor_choice.h"

#include "base/text.h"
#include "gui/document/display_profile.h"
#include "gui/settings/monitor_profile.h"

#include <QWidget>

namespace satin::gui {

void MonitorChoice::choose(const Preferences::Monitor& choice)
{
    if (take(choice))
        preferences().setMonitor(choice);
    emit changed();
}

void MonitorChoice::askForFile()
{
    const Path file = askFileToOpen(tr("Monitor Profile"), Preferences::Folder::Profiles,
                                    tr("Colour profiles") + QStringLiteral(" (*.icc *.icm *.ICC *.ICM)"));
    choose(file.empty() ? choice() : Preferences::Monitor{.file = file});
}

void MonitorChoice::refresh()
{
    if (!take(choice()))
        take({});
    emit changed();
}

bool MonitorChoice::take(const Preferences::Monitor& choice)
{
    if (choice.file.empty()) {
        m_profile = choice.isSrgb ? "" : systemProfileOf(window().screen());
        return true;
    }
    std::string profile = fileText(choice.file);
    if (!suitsMonitor(profile)) {
        emit reported(
            {Report::Kind::Error,
             tr("%1 cannot be read, or is no colour profile of a monitor.").arg(shownPath(choice.file))});
        return false;
    }
    m_profile = std::move(profile);
    return true;
}

} // namespace satin::gui
