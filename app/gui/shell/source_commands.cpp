#include "gui/shell/source_commands.h"

#include "gui/actions/actions.h"
#include "gui/canvas/canvas.h"
#include "gui/shell/workspace.h"

namespace satin::gui {
namespace {

void connectPages(const Actions& actions, SourceKeeper& source, const Document& document)
{
    QObject::connect(actions.previousPage, &QAction::triggered, &source,
                     [&] { source.showPage(source.page() - 1); });
    QObject::connect(actions.nextPage, &QAction::triggered, &source,
                     [&] { source.showPage(source.page() + 1); });
    const auto enable = [&] {
        actions.previousPage->setEnabled(source.page() > 0);
        actions.nextPage->setEnabled(document.photo() && source.page() + 1 < document.photo()->pageCount());
    };
    QObject::connect(&source, &SourceKeeper::pageChanged, actions.nextPage, enable);
    enable();
}

void connectMonitor(const Actions& actions, MonitorChoice& monitor, Canvas& canvas)
{
    QObject::connect(actions.systemMonitor, &QAction::triggered, &monitor, [&] { monitor.choose({}); });
    QObject::connect(actions.srgbMonitor, &QAction::triggered, &monitor,
                     [&] { monitor.choose({.isSrgb = true}); });
    QObject::connect(actions.chosenMonitor, &QAction::triggered, &monitor, &MonitorChoice::askForFile);
    QObject::connect(&monitor, &MonitorChoice::changed, &canvas, [&] {
        const Preferences::Monitor choice = monitor.choice();
        (!choice.file.empty() ? actions.chosenMonitor
         : choice.isSrgb      ? actions.srgbMonitor
                              : actions.systemMonitor)
            ->setChecked(true);
        canvas.setMonitorProfile(monitor.profile());
    });
}

} // namespace

void connectSourceCommands(const Actions& actions, Canvas& canvas, Workspace& work)
{
    connectPages(actions, work.source, work.document);
    connectMonitor(actions, work.monitor, canvas);
}

} // namespace satin::gui
