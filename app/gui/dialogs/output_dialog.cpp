#include "gui/dialogs/output_dialog.h"

#include "gui/dialogs/named_settings.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QPushButton>
#include <QSpinBox>

namespace satin::gui {
namespace {

enum MetadataEntry { UsualMetadata, NoLocation, NoMetadata, AllMetadata };

/// The first takes the room that the second leaves.
QWidget* sideBySide(QWidget* first, QWidget* second)
{
    auto* field = new QWidget;
    auto* row = new QHBoxLayout(field);
    row->setContentsMargins({});
    row->setSpacing(2 * grid);
    row->addWidget(first, 1);
    row->addWidget(second);
    return field;
}

} // namespace

OutputDialog::OutputDialog(QWidget& parent, const QString& title, Path folder)
    : QDialog(&parent), m_folder(std::move(folder)), m_fields(new QGridLayout),
      m_format(new Picker(tr("Format"))),
      m_quality(new SliderRow("quality", tr("Quality"), tr("Higher keeps more detail, in a larger file."),
                              {.minimum = 1, .standard = traitsOf(FileFormat::Jpeg).defaultQuality}, this)),
      m_asOriginal(new QCheckBox(tr("Compress as the original"))), m_depth(new Picker(tr("Depth"))),
      m_srgb(new QCheckBox(tr("Convert to sRGB"))), m_size(new Picker(tr("Size"))),
      m_longerSide(new QSpinBox), m_metadata(new Picker(tr("Metadata"))),
      m_dates(new QCheckBox(tr("Keep file dates"))), m_folderLine(new ElidedLabel("muted", Qt::ElideLeft)),
      m_outlook(plainLabel({}, "muted"))
{
    setWindowTitle(title);
    m_fields->setHorizontalSpacing(2 * grid);
    m_fields->setVerticalSpacing(grid);
    m_fields->setColumnStretch(1, 1);
    m_outlook->setObjectName(QStringLiteral("outlook"));
    m_outlook->setWordWrap(true);
    m_outlook->setAlignment(Qt::AlignTop);
    m_outlook->setMinimumSize(64 * grid, 3 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox;
    m_accept = buttons->addButton(title, QDialogButtonBox::AcceptRole);
    m_accept->setObjectName(QStringLiteral("accept"));

    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * grid, 2 * grid, 3 * grid, 2 * grid);
    layout->setSpacing(2 * grid);
    layout->addLayout(m_fields);
    layout->addWidget(m_outlook, 1);
    layout->addWidget(buttons);
    // Only once it is in the dialog does that learn of it, and give it Enter whichever field has the focus.
    m_accept->setDefault(true);
}

void OutputDialog::addField(const QString& label, QWidget* field)
{
    const int row = m_fields->rowCount();
    if (!label.isEmpty()) {
        m_fields->addWidget(plainLabel(label), row, 0);
        field->setAccessibleName(label);
    }
    m_fields->addWidget(field, row, 1, 1, 2);
}

void OutputDialog::addFolderField()
{
    m_folderLine->setObjectName(QStringLiteral("folder"));
    m_folderLine->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    showFolder(m_folder);
    auto* choose = withRole(new QPushButton(tr("Choose…")), "small");
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, tr("Export to Folder"), m_folderLine->text());
        if (chosen.isEmpty())
            return;
        m_folder = toPath(chosen);
        showFolder(m_folder);
        emit folderChosen();
        emit changed();
    });
    addField(tr("Folder"), sideBySide(m_folderLine, choose));
}

void OutputDialog::showFolder(const Path& folder)
{
    m_folderLine->setText(shownPath(folder));
}

void OutputDialog::addFormatFields(const OutputChoices& last, Offers offers, Preferences& preferences)
{
    auto* named = new NamedSettings(preferences);
    addField(tr("Settings"), named);
    m_format->setObjectName(QStringLiteral("format"));
    if (offers.original)
        m_format->addItem(tr("As each original"));
    for (const FileFormat entry : writableFormats()) {
        if (entry != FileFormat::Dng || offers.dng)
            m_format->addItem(toQt(traitsOf(entry).name), static_cast<int>(entry));
    }
    m_depth->setObjectName(QStringLiteral("depth"));
    m_depth->addItem(tr("As the original"));
    m_depth->addItem(tr("8 bits"), static_cast<int>(Depth::Eight));
    m_depth->addItem(tr("16 bits"), static_cast<int>(Depth::Sixteen));
    m_srgb->setObjectName(QStringLiteral("srgb"));
    m_srgb->setToolTip(tr("The colours that every browser and phone shows correctly"));

    addField(tr("Format"), m_format);
    m_quality->addTo(*m_fields);
    m_asOriginal->setObjectName(QStringLiteral("asOriginal"));
    m_asOriginal->setToolTip(
        tr("<p>With a JPEG's own tables, without loss, or with one bit a pixel. The file "
           "then has about the original's size.</p>"));

    addField({}, m_asOriginal);
    addField(tr("Depth"), sideBySide(m_depth, m_srgb));
    addSizeField();
    addMetadataField();
    const int secondWidth = std::max(m_srgb->sizeHint().width(), m_dates->sizeHint().width());
    for (QWidget* second : std::initializer_list<QWidget*>{m_srgb, m_longerSide, m_dates})
        second->setFixedWidth(secondWidth + grid);
    setChoices(last);
    named->follow(choices());

    connect(this, &OutputDialog::changed, named, [this, named] { named->follow(choices()); });
    connect(named, &NamedSettings::chosen, this, [this](const OutputChoices& chosen) {
        setChoices(chosen);
        emit formatChosen();
        emit changed();
    });
    connect(m_format, &QComboBox::currentIndexChanged, this, &OutputDialog::followFormat);
    connect(m_format, &QComboBox::activated, this, &OutputDialog::formatChosen);
    for (const QComboBox* picker : {m_depth, m_size, m_metadata})
        connect(picker, &QComboBox::currentIndexChanged, this, &OutputDialog::changed);
    for (const QCheckBox* box : {m_asOriginal, m_srgb, m_dates})
        connect(box, &QCheckBox::toggled, this, &OutputDialog::changed);
    connect(m_asOriginal, &QCheckBox::toggled, this, &OutputDialog::enableQuality);
    connect(m_longerSide, &QSpinBox::valueChanged, this, &OutputDialog::changed);
    connect(m_quality, &SliderRow::edited, this, &OutputDialog::changed);
}

void OutputDialog::setChoices(const OutputChoices& chosen)
{
    const auto& [write, web, keepsDates] = chosen;
    if (write.format)
        setFormat(*write.format);
    else if (!m_format->itemData(0).isValid())
        m_format->setCurrentIndex(0);
    m_asOriginal->setChecked(write.codesAsOriginal);
    followFormat();
    if (write.quality)
        m_quality->setValue(*write.quality);
    if (write.depth && m_depth->isEnabled())
        m_depth->setCurrentIndex(m_depth->findData(static_cast<int>(*write.depth)));
    m_srgb->setChecked(web.convertsToSrgb);
    m_size->setCurrentIndex(web.longerSide ? 1 : 0);
    m_longerSide->setValue(web.longerSide.value_or(m_longerSide->value()));
    m_metadata->setCurrentIndex(write.strip                         ? NoMetadata
                                : web.location == Location::Dropped ? NoLocation
                                : web.location == Location::Kept    ? AllMetadata
                                                                    : UsualMetadata);
    m_dates->setChecked(keepsDates);
}

void OutputDialog::addSizeField()
{
    constexpr int usualLongerSide = 2048;
    m_size->setObjectName(QStringLiteral("size"));
    m_size->addItems({tr("As the original"), tr("Longer side at most")});

    m_longerSide->setObjectName(QStringLiteral("longerSide"));
    m_longerSide->setAccessibleName(m_size->itemText(1));
    m_longerSide->setRange(1, maximumSide);
    m_longerSide->setValue(usualLongerSide);
    m_longerSide->setSuffix(tr(" pixels"));
    m_longerSide->setButtonSymbols(QSpinBox::NoButtons);
    m_longerSide->setEnabled(false);
    connect(m_size, &QComboBox::currentIndexChanged, m_longerSide,
            [this](int index) { m_longerSide->setEnabled(index == 1); });
    addField(tr("Size"), sideBySide(m_size, m_longerSide));
}

void OutputDialog::addMetadataField()
{
    m_metadata->setObjectName(QStringLiteral("metadata"));
    m_metadata->addItems({tr("Keep all, but no place in a smaller copy"), tr("Keep all but the place"),
                          tr("Leave it out"), tr("Keep all, at any size")});
    m_metadata->setToolTip(
        tr("Camera data, place, copyright and keywords. The colour profile is always kept."));
    m_dates->setObjectName(QStringLiteral("dates"));
    m_dates->setToolTip(tr("The result sorts by date where its original does"));

    addField(tr("Metadata"), sideBySide(m_metadata, m_dates));
}

OutputChoices OutputDialog::choices() const
{
    OutputChoices chosen{{.format = format(), .strip = m_metadata->currentIndex() == NoMetadata},
                         {.convertsToSrgb = m_srgb->isChecked() && m_srgb->isEnabled(),
                          .location = m_metadata->currentIndex() == NoLocation ? Location::Dropped
                                      : m_metadata->currentIndex() == AllMetadata
                                          ? Location::Kept
                                          : Location::KeptUnlessSmaller},
                         m_dates->isChecked()};
    chosen.write.codesAsOriginal = codesAsOriginal();
    // Left alone, the slider must not make a lossless original lossy.
    if (chosen.write.format ? traitsOf(*chosen.write.format).lossy()
                            : m_quality->value() != traitsOf(FileFormat::Jpeg).defaultQuality)
        chosen.write.quality = m_quality->value();
    if (m_depth->isEnabled() && m_depth->currentData().isValid())
        chosen.write.depth = static_cast<Depth>(m_depth->currentData().toInt());
    if (m_size->currentIndex() == 1 && m_size->isEnabled())
        chosen.web.longerSide = m_longerSide->value();
    return chosen;
}

void OutputDialog::setFormat(FileFormat format)
{
    m_format->setCurrentIndex(std::max(0, m_format->findData(static_cast<int>(format))));
}

QString OutputDialog::dngOutlook()
{
    return tr("A DNG holds the Denoise alone. Exposure, white balance and all else are left to your raw "
              "developer.");
}

void OutputDialog::setOutlook(Outlook outlook, const QString& text, const QString& buttonText)
{
    m_outlook->setText(text);
    setStyleFlag(*m_outlook, "error", outlook == Outlook::Wrong);
    m_accept->setText(buttonText);
    m_accept->setEnabled(outlook == Outlook::Ready);
}

std::optional<FileFormat> OutputDialog::format() const
{
    const QVariant chosen = m_format->currentData();
    return chosen.isValid() ? std::optional(static_cast<FileFormat>(chosen.toInt())) : std::nullopt;
}

void OutputDialog::offerOriginalCoding(bool isOffered)
{
    m_offersOriginalCoding = isOffered;
    m_asOriginal->setVisible(isOffered);
    enableQuality();
}

bool OutputDialog::codesAsOriginal() const
{
    return m_asOriginal->isChecked() && m_offersOriginalCoding;
}

void OutputDialog::enableQuality()
{
    m_quality->setEnabled(traitsOf(format().value_or(FileFormat::Jpeg)).lossy() && !codesAsOriginal());
}

void OutputDialog::followFormat()
{
    const FormatTraits& traits = traitsOf(format().value_or(FileFormat::Jpeg));
    enableQuality();
    m_quality->setValue(traits.lossy() ? traits.defaultQuality : 100);
    const bool isFixed = format() == FileFormat::Dng;
    m_depth->setEnabled(!format() || (traits.holdsSixteenBits && !isFixed));
    m_depth->setCurrentIndex(m_depth->isEnabled() ? 0 : isFixed ? 2 : 1);
    m_srgb->setEnabled(!isFixed);
    m_size->setEnabled(!isFixed);
    if (isFixed)
        m_size->setCurrentIndex(0);
    emit changed();
}

} // namespace satin::gui
