#include "gui/dialogs/batch_dialog.h"

#include "gui/widgets/controls.h"

#include <QCheckBox>

namespace satin::gui {

BatchDialog::BatchDialog(QWidget& parent, std::vector<Path> files, const Path& folder,
                         const io::WriteOptions& last, bool hasMasks)
    : OutputDialog(parent, tr("Export All"), folder), m_files(std::move(files)),
      m_existing(new Picker(tr("If a file exists"))),
      m_measuresEach(new QCheckBox(tr("Set the threshold for each image from its noise"))),
      m_masks(new QCheckBox(tr("Use this picture's masks on every image"))), m_hasMasks(hasMasks)
{
    m_existing->addItems({tr("Skip it"), tr("Replace it")});
    m_measuresEach->setToolTip(tr("An image with no noise is left almost as it is"));
    m_masks->setToolTip(tr("An image of another size than the mask's fails"));
    addFolderField();
    addField(m_existing->accessibleName(), m_existing);
    addFormatFields(last, true);
    addField({}, m_measuresEach);
    addField({}, m_masks);
    m_masks->setObjectName(QStringLiteral("masks"));
    m_masks->setVisible(hasMasks);

    connect(m_existing, &QComboBox::currentIndexChanged, this, &BatchDialog::showOutlook);
    connect(m_masks, &QCheckBox::toggled, this, &BatchDialog::showOutlook);
    connect(this, &OutputDialog::changed, this, &BatchDialog::showOutlook);
    showOutlook();
}

void BatchDialog::tick(bool measuresEach, bool usesMasks)
{
    m_measuresEach->setChecked(measuresEach);
    m_masks->setChecked(usesMasks);
}

BatchExportRequest BatchDialog::request() const
{
    BatchExportRequest chosen{folder(), options(), m_measuresEach->isChecked(), m_masks->isChecked()};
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
    else if (m_hasMasks && !m_masks->isChecked())
        setOutlook(tr("The masks will be left out, even for this picture: every layer will apply to the "
                      "whole of each image."),
                   false, button);
    else
        setOutlook(tr("Every image gets the present settings, and keeps its name."), false, button);
}

} // namespace satin::gui
