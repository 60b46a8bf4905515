#include "gui/dialogs/named_settings.h"

#include "gui/dialogs/question.h"
#include "gui/settings/preferences.h"
#include "gui/widgets/controls.h"

#include <QHBoxLayout>
#include <QInputDialog>
#include <QPushButton>
#include <QScopedValueRollback>

namespace satin::gui {
namespace {

/// The picker's entries. The user's own follow.
enum SettingsEntry { Unnamed, Web, Print, FirstOwn };

} // namespace

NamedSettings::NamedSettings(Preferences& preferences)
    : m_preferences(preferences), m_picker(new Picker(tr("Settings"))),
      m_delete(withRole(new QPushButton(tr("Delete")), "small"))
{
    auto* save = withRole(new QPushButton(tr("Save As…")), "small");
    m_picker->setObjectName(QStringLiteral("settings"));
    save->setObjectName(QStringLiteral("saveSettings"));
    m_delete->setObjectName(QStringLiteral("deleteSettings"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(grid);
    row->addWidget(m_picker, 1);
    for (QPushButton* button : {save, m_delete}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    connect(m_picker, &QComboBox::activated, this, &NamedSettings::choose);
    connect(save, &QPushButton::clicked, this, &NamedSettings::askToSave);
    connect(m_delete, &QPushButton::clicked, this, &NamedSettings::remove);
    fill();
}

void NamedSettings::follow(const OutputChoices& choices)
{
    const bool isChanged = std::exchange(m_fields, storedFormOf(choices)) != storedFormOf(choices);
    if (isChanged && !m_isChoosing)
        m_picker->setCurrentIndex(std::max<int>(Unnamed, m_picker->findData(m_fields)));
    m_delete->setEnabled(isOwnSelected());
}

void NamedSettings::fill()
{
    m_picker->clear();
    m_picker->addItem(tr("As chosen below"));
    m_picker->addItem(
        tr("Web"),
        storedFormOf({{.format = FileFormat::Jpeg, .quality = 85},
                      {.longerSide = 2048, .convertsToSrgb = true, .location = Location::Dropped}}));
    m_picker->addItem(tr("Print"), storedFormOf({{.format = FileFormat::Tiff}}));
    const QVariantMap own = m_preferences.exportSettings();
    for (auto entry = own.begin(); entry != own.end(); ++entry)
        m_picker->addItem(entry.key(), entry.value());
}

void NamedSettings::choose(int index)
{
    const QScopedValueRollback choosing(m_isChoosing, true);
    if (index != Unnamed)
        emit chosen(outputChoicesOf(m_picker->itemData(index).toHash()));
    m_delete->setEnabled(isOwnSelected());
}

void NamedSettings::askToSave()
{
    const QString title = tr("Save the Export Settings");
    const QString name = QInputDialog::getText(this, title, tr("A name for these settings:")).simplified();
    QVariantMap own = m_preferences.exportSettings();
    if (name.isEmpty() || (own.contains(name) &&
                           !confirmLoss(*this, title, tr("You have settings called %1 already.").arg(name),
                                        tr("Replace Them"), tr("Keep Them"))))
        return;
    const auto saved = own.insert(name, m_fields);
    const auto place = std::distance(own.begin(), saved);
    m_preferences.setExportSettings(own);
    fill();
    m_picker->setCurrentIndex(FirstOwn + static_cast<int>(place));
    m_delete->setEnabled(true);
}

/// The fields keep them, so Save As takes a slip back.
void NamedSettings::remove()
{
    QVariantMap own = m_preferences.exportSettings();
    own.remove(m_picker->currentText());
    m_preferences.setExportSettings(own);
    fill();
    m_delete->setEnabled(false);
}

bool NamedSettings::isOwnSelected() const
{
    return m_picker->currentIndex() >= FirstOwn;
}

} // namespace satin::gui
