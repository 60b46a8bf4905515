#include "gui/dialogs/batch_dialog.h"

#include "gui/widgets/controls.h"

#include <QLineEdit>

namespace satin::gui {

BatchDialog::BatchDialog(QWidget& parent, Shoot shoot, const BatchExportRequest& last,
                         Preferences& preferences)
    : OutputDialog(parent, tr("Export All"), last.folder), m_shoot(std::move(shoot)),
      m_names(new QLineEdit(toQt(last.namePattern)))
{
    if (const std::size_t selected = m_shoot.selected.size(); selected > 0 && selected < m_shoot.files.size())
        m_scope = addPicker("scope", tr("Pictures"),
                            {tr("All %1").arg(m_shoot.files.size()),
                             selected == 1 ? tr("The selected one") : tr("The %1 selected").arg(selected)},
                            // One picture is selected merely by being open.
                            selected > 1 ? 1 : 0);
    m_unedited =
        addPicker("unedited", tr("Unedited ones"),
                  {tr("Skip them"), tr("Export them unchanged"), tr("Give them the open picture's settings")},
                  static_cast<int>(last.unedited));
    addFolderField();
    m_names->setObjectName(QStringLiteral("names"));
    m_names->setToolTip(tr("{name} is the original's name, and {number} counts the results"));
    addField(tr("Names"), m_names);
    m_existing = addPicker("existing", tr("If a file exists"),
                           {tr("Replace it if it is out of date"), tr("Skip it"), tr("Replace it")},
                           static_cast<int>(last.existing));
    addFormatFields(last.output, {true, std::ranges::any_of(m_shoot.files, isCameraRawName)}, preferences);

    connect(m_names, &QLineEdit::textChanged, this, &BatchDialog::count);
    connect(this, &OutputDialog::changed, this, &BatchDialog::count);
    connect(&m_job, &Job::failed, this,
            [this](const Report& failure) { setOutlook(Outlook::Wrong, failure.text, tr("Export")); });
    setOutlook(Outlook::Ready, {}, tr("Export"));
    count();
}

BatchExportRequest BatchDialog::request() const
{
    return {folder(),
            choices(),
            m_names->text().trimmed().toStdString(),
            static_cast<BatchExportRequest::Unedited>(m_unedited->currentIndex()),
            static_cast<BatchExportRequest::Existing>(m_existing->currentIndex()),
            m_scope && m_scope->currentIndex() == 1};
}

QComboBox* BatchDialog::addPicker(const char* name, const QString& label, const QStringList& entries,
                                  int current)
{
    auto* picker = new Picker(label);
    picker->setObjectName(QLatin1String(name));
    picker->addItems(entries);
    picker->setCurrentIndex(current);
    addField(label, picker);
    connect(picker, &QComboBox::currentIndexChanged, this, &BatchDialog::count);
    return picker;
}

void BatchDialog::count()
{
    m_job.start([this, asked = request()](const std::stop_token& stop) {
        m_job.post(stop, [this, found = survey(m_shoot, asked, stop)] { showOutlook(found); });
    });
}

void BatchDialog::showOutlook(const BatchSurvey& found)
{
    using enum BatchExportRequest::Unedited;
    const auto forUnedited = request().unedited;
    const QString uneditedWords = forUnedited == Skip ? tr("Unedited: %1.") : tr("Unedited among them: %1.");
    QStringList sentences;
    for (const auto& [number, words] : {std::pair{found.notYetExported, tr("Not exported yet: %1.")},
                                        {found.outOfDate, tr("Out of date: %1.")},
                                        {found.upToDate, tr("Up to date: %1.")},

                                        {found.unedited, uneditedWords},
                                        {found.gone, tr("Moved or deleted: %1.")}}) {
        if (number > 0)
            sentences << words.arg(number);
    }
    if (!found.taken.empty())
        sentences << tr("Names taken by other files: %1.").arg(translated(namesOf(found.taken, 3)));
    const bool hasMasks = std::ranges::any_of(
        m_shoot.openEdit.layers, [](const Layer& layer) { return layer.isActive() && layer.mask.exists(); });
    if (found.unedited > 0 && hasMasks && forUnedited == OpenPicturesSettings)
        sentences << tr("The unedited ones do not get the layers that have a mask.");
    if (choices().write.format == FileFormat::Dng)
        sentences << tr("Only raw files count.") << dngOutlook();
    if (found.items.empty())
        return setOutlook(Outlook::NothingToDo, sentences.join(u' '), tr("Nothing to Export"));

    const QString text = sentences.join(u' ') + u'\n' +
                         tr("The first file will be %1.").arg(shownName(found.items.front().output));
    setOutlook(Outlook::Ready, text,
               found.items.size() == 1 ? tr("Export 1 Picture")
                                       : tr("Export %1 Pictures").arg(found.items.size()));
}

} // namespace satin::gui
