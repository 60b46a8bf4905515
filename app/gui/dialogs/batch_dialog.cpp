#include "gui/dialogs/batch_dialog.h"

#include "gui/widgets/controls.h"

#include <QCheckBox>

namespace satin::gui {

BatchDialog::BatchDialog(QWidget& parent, std::vector<Path> files, const Path& folder,
                         const io::WriteOptions& last, bool hasMask)
    : OutputDialog(parent, tr("Export All"), folder), m_files(std::move(files)),
      m_existing(new Picker(tr("If a file exists"))),
      m_autoThreshold(new QCheckBox(tr("Set the threshold for each image from its noise"))),
      m_mask(new QCheckBox(tr("Use the painted mask on every image")))
{
    m_existing->addItems({tr("Skip it"), tr("Replace it")});
    m_autoThreshold->setToolTip(tr("An image with no fine grain is left almost as it is"));
    m_mask->setToolTip(tr("An image of another size than the mask's fails"));
    addFolderField();
    addField(m_existing->accessibleName(), m_existing);
    addFormatFields(last, true);
    addField({}, m_autoThreshold);
    addField({}, m_mask);
    m_mask->setVisible(hasMask);

    connect(m_existing, &QComboBox::currentIndexChanged, this, &BatchDialog::showOutlook);
    connect(this, &OutputDialog::changed, this, &BatchDialog::showOutlook);
    showOutlook();
}

void BatchDialog::tick(bool autoThreshold, bool useMask)
{
    m_autoThreshold->setChecked(autoThreshold);
    m_mask->setChecked(useMask);
}

BatchExportRequest BatchDialog::request() const
{
    BatchExportRequest chosen{folder(), options(), m_autoThreshold->isChecked(), m_mask->isChecked()};
    chosen.options.overwrite = m_existing->currentIndex() == 1;
    return chosen;
}

void BatchDialog::showOutlook()
{
    const QString button = tr("Export %1 Images").arg(m_files.size());
    const bool amongOriginals = std::any_of(m_files.begin(), m_files.end(), [this](const Path& file) {
        std::error_code ignored;
        return equivalent(file.parent_path(), folder(), ignored);
    });
    if (amongOriginals)
        setOutlook(
            tr("That folder holds the originals, and each result keeps its original's name. Choose another."),
            true, button);
    else
        setOutlook(tr("Every image gets the present settings, and keeps its name."), false, button);
}

} // namespace satin::gui
