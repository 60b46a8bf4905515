#include "gui/shell/shoot_commands.h"

#include "gui/actions/actions.h"
#include "gui/panels/filmstrip.h"
#include "gui/shell/workspace.h"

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
    QObject::connect(&strip, &Filmstrip::itemSelectionChanged, &opener,
                     [&] { opener.setSelection(strip.selectedIndices()); });
    QObject::connect(actions.selectAll, &QAction::triggered, &strip, &Filmstrip::selectAll);
    QObject::connect(&work.exporter, &Exporter::originalReplaced, &strip, &Filmstrip::forgetThumbnail);
    QObject::connect(&work.exporter, &Exporter::originalReplaced, &opener, &Opener::reload);
    strip.setContextMenuPolicy(Qt::ActionsContextMenu);
    strip.addActions({actions.copyEdit, actions.pasteEdit, actions.pasteEditWithMasks, actions.resetEdit,
                      actions.selectAll, actions.exportAll});
}

void connectClipboard(const Actions& actions, Workspace& work)
{
    EditClipboard& edits = work.edits;
    QObject::connect(actions.copyEdit, &QAction::triggered, &edits, &EditClipboard::copy);
    QObject::connect(actions.pasteEdit, &QAction::triggered, &edits, [&edits] { edits.paste(false); });
    QObject::connect(actions.pasteEditWithMasks, &QAction::triggered, &edits,
                     [&edits] { edits.paste(true); });
    QObject::connect(actions.resetEdit, &QAction::triggered, &edits, &EditClipboard::reset);

    const auto enable = [&actions, &work] {
        // A second paste would cancel the first.
        const bool isFree = work.document.photo() && !work.edits.isBusy();
        actions.pasteEdit->setEnabled(isFree && work.edits.holdsEdit());
        actions.pasteEditWithMasks->setEnabled(isFree && work.edits.holdsMasks());
        actions.resetEdit->setEnabled(isFree);
        actions.selectAll->setEnabled(work.opener.files().size() > 1);
    };
    QObject::connect(&work.document, &Document::photoChanged, &edits, enable);
    QObject::connect(&edits, &EditClipboard::copied, &edits, enable);
    QObject::connect(&edits, &Flow::busyChanged, &edits, enable);
    enable();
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

void connectShootCommands(const Actions& actions, Filmstrip& strip, Workspace& work)
{
    connectFilmstrip(actions, strip, work);
    connectClipboard(actions, work);
    connectPlaceOfEdits(*actions.editsInDataFolder, work);
}

} // namespace satin::gui
