#pragma once

#include "gui/dialogs/export_request.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace satin::gui {

class Preferences;

/// A picker of export settings by their names, with Web and Print supplied, and buttons to keep and delete
/// the user's own.
class NamedSettings : public QWidget {
    Q_OBJECT

public:
    explicit NamedSettings(Preferences& preferences);

    /// For what the dialog's fields say now. It names the settings that they are, if there are any.
    void follow(const OutputChoices& choices);

signals:
    void chosen(const satin::gui::OutputChoices& choices);

private:
    void fill();
    void choose(int index);
    void askToSave();
    void remove();
    bool isOwnSelected() const;

    Preferences& m_preferences;
    QComboBox* m_picker;
    QPushButton* m_delete;
    QVariantHash m_fields;
    bool m_isChoosing = false;
};

} // namespace satin::gui
