#include "gui/shell/flow_commands.h"

#include "gui/actions/actions.h"
#include "gui/dialogs/help_dialogs.h"
#include "gui/shell/workspace.h"
#include "recipes/layer_settings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace satin::gui {
namespace {

void fillRecentMenu(QMenu& menu, Workspace& work)
{
    Preferences& preferences = work.context.preferences;
    menu.clear();
    for (const Path& file : preferences.recentFiles()) {
        const QString text = menu.fontMetrics().elidedText(shownPath(file), Qt::ElideLeft, 480);
        menu.addAction(plainMenuText(text), &work.opener, [&work, file] { work.opener.open({file}); });
    }
    const bool any = !menu.isEmpty();
    menu.addSeparator();
    menu.addAction(Actions::tr("Forget Recent Files"), &work.opener, &Opener::forgetRecentFiles)
        ->setEnabled(any);
}

/// The files that the command names are saved first. The edit may change meanwhile.
void copyCommandLine(Workspace& work)
{
    if (commandFor(work.document.edit()) == nullptr)
        work.recipes.ensureSaved([&work](const Path& recipe) { work.handover.copyCommandLine(recipe); });
    else if (work.document.hasUnsavedMask())
        work.masks.ensureSaved([&work] { copyCommandLine(work); });
    else
        work.handover.copyCommandLine();
}

void enableActions(const Actions& actions, Workspace& work)
{
    const Document& document = work.document;
    const bool open = document.photo() != nullptr;
    const bool several = work.opener.files().size() > 1;
    for (QAction* action : actions.needingPhoto)
        action->setEnabled(open);
    actions.previousImage->setEnabled(several);
    actions.nextImage->setEnabled(several);
    // A second export would cancel the first.
    actions.exportImage->setEnabled(open && !work.exporter.isBusy());
    actions.saveAndReturn->setEnabled(work.opener.files().size() == 1 && !work.exporter.isBusy());
    actions.exportAll->setEnabled(several && !work.exporter.isBusy());
}

} // namespace

void connectFlowCommands(const Actions& actions, Workspace& work)
{
    const auto on = [&work](const QAction* action, const std::function<void()>& call) {
        QObject::connect(action, &QAction::triggered, &work.exporter, call);
    };
    on(actions.open, [&work] { work.opener.askForFiles(); });
    on(actions.openFolder, [&work] { work.opener.askForFolder(); });
    on(actions.sample, [&work] { work.opener.openSample(); });
    on(actions.previousImage, [&work] { work.opener.step(-1); });
    on(actions.nextImage, [&work] { work.opener.step(1); });
    on(actions.paste, [&work] {
        if (const QMimeData* contents = QGuiApplication::clipboard()->mimeData())
            work.opener.open(*contents);
    });
    on(actions.exportImage, [&work] { work.exporter.askToExport(); });
    on(actions.exportAll,
       [&work] { work.exporter.askToExportAll(work.opener.files(), work.opener.selectedFiles()); });
    on(actions.copy, [&work] { work.handover.copyResult(); });
    on(actions.copyCommand, [&work] { copyCommandLine(work); });
    on(actions.openRecipe, [&work] { work.recipes.askToOpen(); });
    on(actions.saveRecipe, [&work] { work.recipes.askToSave(); });
    on(actions.loadMask, [&work] { work.masks.askToLoad(); });
    on(actions.saveMask, [&work] { work.masks.askToSave(); });
    on(actions.deviceReport, [&work] { showDeviceReport(work.context.window, work.device); });
    on(actions.benchmark, [&work] { work.speedTest.start(); });
    on(actions.retryDrivers, [&work] { work.device.retry(); });

    QObject::connect(actions.recentMenu, &QMenu::aboutToShow, &work.opener,
                     [&] { fillRecentMenu(*actions.recentMenu, work); });
    QObject::connect(actions.presetMenu, &QMenu::aboutToShow, &work.recipes,
                     [&] { work.recipes.fillPresetMenu(*actions.presetMenu); });

    const auto enable = [&actions, &work] { enableActions(actions, work); };
    QObject::connect(&work.document, &Document::editChanged, &work.exporter, enable);
    QObject::connect(&work.exporter, &Flow::busyChanged, &work.exporter, enable);
    enable();
}

} // namespace satin::gui
