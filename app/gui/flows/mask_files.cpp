#include "gui/flows/mask_files.h"

#include "io/mask_file.h"

#include <QMessageBox>
#include <QPushButton>

namespace satin::gui {

void MaskFiles::askToLoad()
{
    if (const Path file = askFileToOpen(tr("Load Mask"), Preferences::Folder::Recipes, imageFilter());
        !file.empty())
        load(file);
}

void MaskFiles::load(const Path& file)
{
    run(tr("Loading the mask…"), [this, file, photo = document().photo()](const Control&) {
        const Mask mask = io::readMask(file);
        checkMaskSize(mask.tiling().imageSize(), photo->image().size());
        return [this, photo, mask] {
            if (photo == document().photo())
                document().setMask(mask, tr("Load Mask"));
        };
    });
}

void MaskFiles::askToSave(const Then& then)
{
    const Path file =
        askFileToSave(tr("Save Mask"), Preferences::Folder::Recipes, photoStem() + QStringLiteral("-mask"),
                      {QStringLiteral("PNG (*.png)"), QStringLiteral("TIFF (*.tif)")});
    if (!file.empty())
        save(file, then);
}

void MaskFiles::save(const Path& file, const Then& then)
{
    if (!document().mask().exists())
        return;
    run(tr("Saving the mask…"), [this, file, then, mask = document().mask()](const Control&) {
        io::writeMask(file, mask);
        return [this, file, then, mask] {
            document().noteMaskFile(mask, file);
            emit reported({Report::Kind::Done, tr("Saved the mask as %1.").arg(shownName(file))});
            if (then)
                then();
        };
    });
}

void MaskFiles::ensureSaved(const Then& then)
{
    const std::optional<std::size_t> layer = document().firstUnsavedMask();
    if (!layer)
        return then();
    document().select(*layer);
    askToSave([this, then] { ensureSaved(then); });
}

void MaskFiles::confirmLeaving(const Then& leave)
{
    if (!document().hasUnsavedMask())
        return leave();
    QMessageBox question(&window());
    question.setWindowTitle(tr("Unsaved Mask"));
    question.setTextFormat(Qt::PlainText);
    question.setText(tr("The mask painted on %1 has not been saved.").arg(document().photo()->name));
    question.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.button(QMessageBox::Save)->setText(tr("Save Mask…"));
    question.button(QMessageBox::Discard)->setText(tr("Discard Mask"));
    question.button(QMessageBox::Cancel)->setText(tr("Cancel"));
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer == QMessageBox::Save)
        ensureSaved(leave);
    else if (answer == QMessageBox::Discard)
        leave();
}

} // namespace satin::gui
