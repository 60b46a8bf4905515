#include "gui/dialogs/output_dialog.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/slider_row.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QPushButton>

namespace satin::gui {

OutputDialog::OutputDialog(QWidget& parent, const QString& title, Path folder)
    : QDialog(&parent), m_folder(std::move(folder)), m_fields(new QGridLayout),
      m_format(new Picker(tr("Format"))),
      m_quality(new SliderRow("quality", tr("Quality"), tr("Higher keeps more detail, in a larger file."),
                              {.minimum = 1, .standard = io::traitsOf(io::FileFormat::Jpeg).defaultQuality},
                              this)),
      m_depth(new Picker(tr("Depth"))),
      m_metadata(new QCheckBox(tr("Keep camera data, place, copyright and keywords"))),
      m_outlook(plainLabel({}, "muted"))
{
    setWindowTitle(title);
    m_fields->setHorizontalSpacing(2 * grid);
    m_fields->setVerticalSpacing(grid);
    m_fields->setColumnStretch(1, 1);
    m_outlook->setObjectName(QStringLiteral("outlook"));
    m_outlook->setWordWrap(true);
    m_outlook->setAlignment(Qt::AlignTop);
    m_outlook->setMinimumSize(58 * grid, 3 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox;
    m_accept = buttons->addButton(title, QDialogButtonBox::AcceptRole);
    m_accept->setObjectName(QStringLiteral("accept"));
    m_accept->setDefault(true);
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * grid, 2 * grid, 3 * grid, 2 * grid);
    layout->setSpacing(2 * grid);
    layout->addLayout(m_fields);
    layout->addWidget(m_outlook, 1);
    layout->addWidget(buttons);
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
    auto* shown = new ElidedLabel("muted", Qt::ElideLeft);
    shown->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    shown->setText(shownPath(m_folder));
    auto* choose = withRole(new QPushButton(tr("Choose…")), "small");
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this, shown] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, tr("Export to Folder"), shownPath(m_folder));
        if (chosen.isEmpty())
            return;
        m_folder = toPath(chosen);
        shown->setText(chosen);
        emit changed();
    });
    auto* field = new QWidget;
    auto* row = new QHBoxLayout(field);
    row->setContentsMargins({});
    row->addWidget(shown, 1);
    row->addWidget(choose);
    addField(tr("Folder"), field);
}

void OutputDialog::addFormatFields(const io::WriteOptions& options, bool offerOriginal)
{
    m_format->setObjectName(QStringLiteral("format"));
    if (offerOriginal)
        m_format->addItem(tr("As each original"));
    for (const io::FileFormat entry : io::writableFormats())
        m_format->addItem(toQt(io::traitsOf(entry).name), static_cast<int>(entry));
    m_depth->setObjectName(QStringLiteral("depth"));
    m_depth->addItem(tr("As the original"));
    m_depth->addItem(tr("8 bits"), static_cast<int>(Depth::Eight));
    m_depth->addItem(tr("16 bits"), static_cast<int>(Depth::Sixteen));
    m_metadata->setChecked(!options.strip);

    addField(tr("Format"), m_format);
    m_quality->addTo(*m_fields);
    addField(tr("Depth"), m_depth);
    addField({}, m_metadata);
    if (options.format)
        setFormat(*options.format);
    followFormat();
    if (options.quality)
        m_quality->setValue(*options.quality);
    if (options.depth && m_depth->isEnabled())
        m_depth->setCurrentIndex(m_depth->findData(static_cast<int>(*options.depth)));

    connect(m_format, &QComboBox::currentIndexChanged, this, &OutputDialog::followFormat);
    connect(m_format, &QComboBox::activated, this, &OutputDialog::formatChosen);
    connect(m_depth, &QComboBox::currentIndexChanged, this, &OutputDialog::changed);
    connect(m_metadata, &QCheckBox::toggled, this, &OutputDialog::changed);
    connect(m_quality, &SliderRow::edited, this, &OutputDialog::changed);
}

io::WriteOptions OutputDialog::options() const
{
    io::WriteOptions chosen{.format = format(), .strip = !m_metadata->isChecked()};
    if (!chosen.format || io::traitsOf(*chosen.format).lossy())
        chosen.quality = m_quality->value();
    if (m_depth->isEnabled() && m_depth->currentData().isValid())
        chosen.depth = static_cast<Depth>(m_depth->currentData().toInt());
    return chosen;
}

void OutputDialog::setFormat(io::FileFormat format)
{
    m_format->setCurrentIndex(m_format->findData(static_cast<int>(format)));
}

void OutputDialog::setOutlook(const QString& text, bool error, const QString& buttonText)
{
    m_outlook->setText(text);
    setStyleFlag(*m_outlook, "error", error);
    m_accept->setText(buttonText);
    m_accept->setDisabled(error);
}

std::optional<io::FileFormat> OutputDialog::format() const
{
    const QVariant chosen = m_format->currentData();
    return chosen.isValid() ? std::optional(static_cast<io::FileFormat>(chosen.toInt())) : std::nullopt;
}

void OutputDialog::followFormat()
{
    const io::FormatTraits& traits = io::traitsOf(format().value_or(io::FileFormat::Jpeg));
    m_quality->setEnabled(traits.lossy());
    m_quality->setValue(traits.lossy() ? traits.defaultQuality : 100);
    m_depth->setEnabled(!format() || traits.holdsSixteenBits);
    m_depth->setCurrentIndex(m_depth->isEnabled() ? 0 : 1);
    emit changed();
}

} // namespace satin::gui
