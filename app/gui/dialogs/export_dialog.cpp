#include "gui/dialogs/export_dialog.h"

#include "gui/base/wording.h"
#include "platform/paths.h"

#include <QCheckBox>
#include <QDir>
#include <QLineEdit>

namespace satin::gui {

ExportDialog::ExportDialog(QWidget& parent, const Photo& photo, const Path& suggested, OutputChoices last,
                           Precision precision, Preferences& preferences)
    : OutputDialog(parent, tr("Export"), suggested.parent_path()), m_photo(photo), m_precision(precision),
      m_name(new QLineEdit(shownName(suggested))),
      m_sixteenBits(new QCheckBox(tr("Also work at 16 bits, for smoother gradients"))),
      m_detail(new QCheckBox(tr("Also write the detail layer, for frequency separation")))
{
    m_name->setObjectName(QStringLiteral("name"));
    m_sixteenBits->setObjectName(QStringLiteral("precision"));
    m_sixteenBits->setToolTip(
        tr("<p>The original has 8 bits. Without this, so has the result, even in a 16-bit file.</p>"));
    m_detail->setObjectName(QStringLiteral("detail"));
    m_detail->setToolTip(tr("<p>A 16-bit layer of what the blur removed. Laid over the result in Linear "
                            "Light, it gives the original back.</p>"));
    if (!last.write.format || (last.write.format == FileFormat::Dng && !photo.light))
        last.write.format = suggestedFormat(photo);
    last.write.codesAsOriginal = photo.metadata.coding.isLossless;
    addField(tr("Name"), m_name);
    addFolderField();
    addFormatFields(last, {.dng = photo.light != nullptr}, preferences);
    addField({}, m_sixteenBits);
    addField({}, m_detail);

    connect(m_name, &QLineEdit::textEdited, this, &ExportDialog::followName);
    connect(m_detail, &QCheckBox::toggled, this, &ExportDialog::showOutlook);
    connect(this, &OutputDialog::folderChosen, this,
            [this] { m_name->setText(shownName(toPath(m_name->text()))); });
    connect(this, &OutputDialog::formatChosen, this, &ExportDialog::renameForFormat);
    connect(this, &OutputDialog::changed, this, &ExportDialog::showOutlook);
    renameForFormat();
    m_name->setFocus();
    m_name->setSelection(0, static_cast<int>(m_name->text().lastIndexOf(u'.')));
}

ExportFiles ExportDialog::request() const
{
    const OutputChoices output = choices();
    ExportFiles chosen{.result = file(),
                       .options = output.writeOptions(),
                       .detail =
                           m_detail->isChecked() && m_detail->isEnabled() ? detailFileFor(file()) : Path(),
                       .web = output.web,
                       .datesFrom = output.keepsDates ? m_photo.file.path : Path()};
    chosen.options.overwrite = m_replaces;
    return chosen;
}

Precision ExportDialog::precision() const
{
    return offersPrecision() && m_sixteenBits->isChecked() ? Precision::Sixteen : m_precision;
}

bool ExportDialog::offersPrecision() const
{
    return m_precision == Precision::Source && m_photo.image().format().depth == Depth::Eight &&
           choices().write.depth == Depth::Sixteen;
}

/// The typed name or path, with the format's extension added unless it has one of that format's already.
Path ExportDialog::file() const
{
    QString text = m_name->text();
    if (text.startsWith(u"~/"))
        text.replace(0, 1, QDir::homePath());
    Path typed = folder() / toPath(text);
    if (writtenFormatOf(typed.extension().string()) != format())
        typed += "." + extensionOf(format());
    return typed;
}

void ExportDialog::followName()
{
    const std::optional<FileFormat> named = writtenFormatOf(toPath(m_name->text()).extension().string());
    if (named && canWrite(*named) && (named != FileFormat::Dng || m_photo.light))
        setFormat(*named);
    showOutlook();
}

void ExportDialog::renameForFormat()
{
    Path name = toPath(m_name->text());
    const std::optional<FileFormat> named = writtenFormatOf(name.extension().string());
    if (named && named != format())
        m_name->setText(shownPath(name.replace_extension(extensionOf(format()))));
    showOutlook();
}

void ExportDialog::showOutlook()
{
    m_sixteenBits->setVisible(offersPrecision());
    m_detail->setEnabled(format() != FileFormat::Dng);
    offerOriginalCoding(canCodeAsOriginal(m_photo.metadata.coding, format()));
    const ExportFiles chosen = request();
    std::error_code ignored;
    showFolder(platform::normalPath(chosen.result.parent_path()));
    if (shownName(toPath(m_name->text())).trimmed().isEmpty())
        return setOutlook(Outlook::Wrong, tr("Give the file a name."), tr("Export"));
    if (!chosen.detail.empty() && chosen.web.changesPixels())
        return setOutlook(Outlook::Wrong, tr("A detail layer needs the original's size and colours."),
                          tr("Export"));
    if (!is_directory(chosen.result.parent_path(), ignored))
        return setOutlook(Outlook::Wrong,
                          tr("There is no folder %1.").arg(shownPath(chosen.result.parent_path())),
                          tr("Export"));

    if (format() == FileFormat::Dng && equivalent(chosen.result, m_photo.file.path, ignored))
        return setOutlook(Outlook::Wrong, tr("A raw file is never replaced. Choose another name."),
                          tr("Export"));

    const Losses losses = foreseeLosses(m_photo.image().view(), m_photo.extras, m_photo.metadata, chosen);
    if (const Losses unasked = unaskedAmong(losses, chosen);
        !unasked.empty() && equivalent(chosen.result, m_photo.file.path, ignored))
        return setOutlook(Outlook::Wrong,
                          tr("%1 is the original, and its result would hold less: %2. Choose another name.")
                              .arg(shownName(chosen.result), joinedNotes(messagesOf(unasked))),
                          tr("Export"));

    QStringList sentences;
    for (const Path& target : {chosen.result, chosen.detail}) {
        if (equivalent(target, m_photo.file.path, ignored))
            sentences << tr("%1 is the original, and will be replaced.").arg(shownName(target));
        else if (exists(target, ignored))
            sentences << tr("%1 exists, and will be replaced.").arg(shownName(target));
    }
    m_replaces = !sentences.isEmpty();
    if (const Size size = chosen.web.sizeFor(m_photo.image().size()); chosen.web.longerSide)
        sentences << tr("It will have %1 × %2 pixels.").arg(size.width).arg(size.height);
    if (format() == FileFormat::Dng)
        sentences << dngOutlook();
    if (!losses.empty())
        sentences << tr("In the result: %1.").arg(joinedNotes(messagesOf(losses)));
    if (holdsEveryPage(m_photo.extras, chosen))
        sentences << tr("All %1 pages will be filtered.").arg(m_photo.pageCount());
    if (!chosen.detail.empty()) {
        sentences << tr("The detail layer goes to %1.").arg(shownName(chosen.detail));
        if (traitsOf(format()).lossy())
            sentences << tr("Choose PNG or TIFF if the two are to give the original back exactly.");
    }
    setOutlook(Outlook::Ready, sentences.join(u' '), m_replaces ? tr("Replace") : tr("Export"));
}

} // namespace satin::gui
