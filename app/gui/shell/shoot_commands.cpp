#include "gui/shell/shoot_commands.h"

#include "gui/actions/actions.h"
#include "gui/document/layers.h"
#include "gui/panels/filmstrip.h"
#include "gui/shell/workspace.h"
#include <QShortcut>

namespace satin::gui {
namespace {

void connectFilmstrip(const Actions& actions, Filmstrip& strip, Workspace& work)
{
    Opener& opener = work.opener;
    QObject::connect(&opener, &Opener::filesChanged, &strip, [&] { strip.setFiles(opener.files()); });
    QObject::connect(&opener, &Opener::currentIndexChanged, &strip,
                     [&] { strip.setShownIndex(opener.currentIndex()); });
    QObject::connect(&opener, &Opener::foundUnreadable, &strip, &Filmstrip::forgetThumbnail);
    QObject::connect(&strip, &Filmstrip::chosen, &opener, &Opener::show);
    const auto select = [&] { opener.setSelection(strip.selectedIndices()); };
    QObject::connect(&strip, &Filmstrip::itemSelectionChanged, &opener, select);
    QObject::connect(&strip, &Filmstrip::selectionFollowed, &opener, select);
    QObject::connect(actions.selectAll, &QAction::triggered, &strip, &Filmstrip::selectAll);
    QObject::connect(&work.exporter, &Exporter::originalReplaced, &strip, &Filmstrip::forgetThumbnail);
    QObject::connect(&work.exporter, &Exporter::originalReplaced, &opener, [&](const Path& file) {
        if (file == work.document.file().path)
            opener.reload();
    });
    QObject::connect(&opener, &Opener::filesFollowed, &strip,
                     [&](const Renames& renames) { strip.follow(opener.files(), renames); });
    QObject::connect(&work.watcher, &ShootWatcher::picturesChanged, &strip,
                     [&](const std::vector<Path>& files) {
                         for (const Path& file : files)
                             strip.forgetThumbnail(file);
                         strip.forgetMarks(files);
                     });
    QObject::connect(&work.watcher, &ShootWatcher::editsChanged, &strip, &Filmstrip::forgetMarks);
    strip.setContextMenuPolicy(Qt::ActionsContextMenu);
    strip.addActions({actions.denoise, actions.portrait, actions.copyEdit, actions.pasteEdit,
                      actions.pasteEditWithMasks, actions.resetEdit, actions.selectAll, actions.exportAll});
}

/// Only while the picture has the focus, as a slider and a field need these keys too.
void connectArrows(Filmstrip& strip, QWidget& canvas, Opener& opener)
{
    const auto add = [&](QKeyCombination key, const std::function<void()>& call) {
        auto* shortcut = new QShortcut(key, &canvas, &strip, call, Qt::WidgetShortcut);
        // With one picture they move it.
        const auto enable = [shortcut, &opener] { shortcut->setEnabled(opener.files().size() > 1); };
        QObject::connect(&opener, &Opener::currentIndexChanged, shortcut, enable);
        enable();
    };
    for (const int direction : {-1, 1}) {
        const Qt::Key key = direction < 0 ? Qt::Key_Left : Qt::Key_Right;
        add(key, [&opener, direction] { opener.step(direction); });
        add(Qt::SHIFT | key, [&strip, direction] { strip.extendSelection(direction); });
    }
}

void connectClipboard(const Actions& actions, Workspace& work)
{
    SelectionEdits& edits = work.edits;
    QObject::connect(actions.copyEdit, &QAction::triggered, &edits, &SelectionEdits::copy);
    QObject::connect(actions.pasteEdit, &QAction::triggered, &edits, [&edits] { edits.paste(false); });
    QObject::connect(actions.pasteEditWithMasks, &QAction::triggered, &edits,
                     [&edits] { edits.paste(true); });
    QObject::connect(actions.resetEdit, &QAction::triggered, &edits, &SelectionEdits::reset);

    QObject::connect(actions.restoreEdit, &QAction::triggered, &edits, &SelectionEdits::restoreReplaced);

    const auto enable = [&actions, &work] {
        // A second paste would cancel the first.
        const bool isFree = work.document.photo() && !work.edits.isBusy();
        actions.pasteEdit->setEnabled(isFree && work.edits.holdsEdit());
        actions.pasteEditWithMasks->setEnabled(isFree && work.edits.holdsMasks());
        for (QAction* action : {actions.resetEdit, actions.restoreEdit})
            action->setEnabled(isFree);
        actions.selectAll->setEnabled(work.opener.files().size() > 1);
    };
    QObject::connect(&work.document, &Document::photoChanged, &edits, enable);
    QObject::connect(&work.opener, &Opener::filesFollowed, &edits, enable);
    QObject::connect(&edits, &SelectionEdits::copied, &edits, enable);
    QObject::connect(&edits, &Flow::busyChanged, &edits, enable);
    enable();
}

void connectHistory(const Actions& actions, Workspace& work)
{
    const History& history = work.document.history();
    // After a restart, the last replacement is all that can be taken back.
    const auto restores = [&] { return history.count() == 0 && work.opener.hasReplacedEdit(); };
    const auto follow = [&, restores] {
        actions.undo->setEnabled(history.canUndo() || restores());
        actions.redo->setEnabled(history.canRedo());
        actions.undo->setText(history.canUndo() ? Actions::tr("Undo %1").arg(history.undoText())
                              : restores()      ? Actions::tr("Undo the Last Replacement")
                                                : Actions::tr("Undo"));
        actions.redo->setText(history.canRedo() ? Actions::tr("Redo %1").arg(history.redoText())
                                                : Actions::tr("Redo"));
    };
    QObject::connect(actions.undo, &QAction::triggered, &work.edits, [&, restores] {
        if (restores())
            actions.restoreEdit->trigger();
        else
            work.edits.attempt([&] { work.document.undo(); });
    });
    QObject::connect(actions.redo, &QAction::triggered, &work.edits,
                     [&] { work.edits.attempt([&] { work.document.redo(); }); });
    QObject::connect(&work.document, &Document::editChanged, actions.undo, follow);
    follow();
}

void connectJobs(const Actions& actions, Workspace& work)
{
    QObject::connect(actions.denoise, &QAction::triggered, &work.edits, [&] {
        if (work.edits.reachesOthers())
            work.edits.denoise();
        else
            work.edits.attempt([&] { denoise(work.document); });
    });
    QObject::connect(actions.portrait, &QAction::triggered, &work.edits, [&] {
        if (work.edits.reachesOthers())
            return work.edits.portrait();
        work.skin.find([&](const skin::Skin& skin) {
            if (!addPortrait(work.document, skin))
                emit work.skin.reported(
                    {Report::Kind::Note,
                     Actions::tr("Portrait is applied already. Select Skin brings its mask back.")});
            // It is judged by the picture, unless the user has just picked the skin.
            actions.overlay->setChecked(skin.faces.empty());
        });
    });
}

void connectPlaceOfEdits(QAction& action, Workspace& work)
{
    const auto follow = [&work](bool inDataFolder) {
        work.keeper.setPlace(inDataFolder ? EditStore::Place::DataFolder : EditStore::Place::BesidePicture);
    };
    action.setChecked(work.context.preferences.keepsEditsInDataFolder());
    follow(action.isChecked());
    QObject::connect(&action, &QAction::toggled, &work.keeper, [&work, follow](bool inDataFolder) {
        work.context.preferences.setKeepsEditsInDataFolder(inDataFolder);
        follow(inDataFolder);
    });
}

} // namespace

void connectShootCommands(const Actions& actions, Filmstrip& strip, QWidget& canvas, Workspace& work)
{
    connectFilmstrip(actions, strip, work);
    connectArrows(strip, canvas, work.opener);
    connectClipboard(actions, work);
    connectHistory(actions, work);
    connectJobs(actions, work);
    connectPlaceOfEdits(*actions.editsInDataFolder, work);
}

} // namespace satin::gui
