#include "gui/flows/mask_files.h"

#include "files/mask_file.h"
#include "gui/document/layers.h"

#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace satin::gui {

void MaskFiles::askToLoad()
{
    if (const Path file = askFileToOpen(tr("Load Mask"), Preferences::Folder::Recipes, imageFilter());
        !file.empty())
        load(file);
}

void MaskFiles::load(const Path& file)
{
    run(tr("Loading the mask…"), [this, file, name = selectedLayerName(document()),
                                  photo = document().photo()](const Control&) {
        const Mask mask = MaskFile(file).readFor(photo->image().size());
        return [this, photo, name, mask] {
            // The user may have selected or moved layers meanwhile.
            const qsizetype index =
                name.isEmpty() && !document().selection() ? 0 : layerNames(document().edit()).indexOf(name);
            if (photo != document().photo() || index < 0)
                return;
            document().select(index);
            document().setMask(mask, tr("Load Mask"));
        };
    });
}

void MaskFiles::askToSave(const Then& then)
{
    QString title = tr("Save Mask");
    QString stem = photoStem();
    if (document().edit().layers.size() > 1) {
        QString name = selectedLayerName(document());
        title = tr("Save the Mask of %1").arg(name);
        stem +=
            u'-' + name.replace(QRegularExpression(QStringLiteral("[/\\\\:*?\"<>|]")), QStringLiteral("-"));
    }
    const Path file = askFileToSave(title, Preferences::Folder::Recipes, stem + QStringLiteral("-mask"),
                                    {QStringLiteral("PNG (*.png)"), QStringLiteral("TIFF (*.tif)")});
    if (!file.empty())
        save(file, then);
}

void MaskFiles::save(const Path& file, const Then& then)
{
    if (!document().mask().exists())
        return;
    run(tr("Saving the mask…"), [this, file, then, mask = document().mask()](const Control&) {
        writeMask(file, mask);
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

bool MaskFiles::wouldLosePainting() const
{
    return document().hasUnsavedMask() && document().photo()->file.path.empty();
}

void MaskFiles::confirmLeaving(const Then& leave)
{
    if (!wouldLosePainting())
        return leave();
    const QStringList names = layerNames(document().edit());
    QStringList unsaved;
    for (qsizetype index = 0; index < names.size(); ++index) {
        if (const Mask& mask = document().edit().layers[index].mask;
            mask.exists() && document().fileOf(mask).empty())
            unsaved << names[index];
    }
    const bool several = unsaved.size() > 1;
    QMessageBox question(&window());
    question.setWindowTitle(several ? tr("Unsaved Masks") : tr("Unsaved Mask"));
    question.setTextFormat(Qt::PlainText);
    QString text = (several ? tr("The masks painted on %1 have not been saved.")
                            : tr("The mask painted on %1 has not been saved."))
                       .arg(document().photo()->name);
    if (names.size() > 1)
        text += QStringLiteral("\n\n") + unsaved.join(u'\n');
    question.setText(text);
    question.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.button(QMessageBox::Save)->setText(several ? tr("Save Masks…") : tr("Save Mask…"));
    question.button(QMessageBox::Discard)->setText(several ? tr("Discard Masks") : tr("Discard Mask"));
    question.button(QMessageBox::Cancel)->setText(tr("Cancel"));
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer == QMessageBox::Save)
        ensureSaved(leave);
    else if (answer == QMessageBox::Discard)
        leave();
}

} // namespace satin::gui
