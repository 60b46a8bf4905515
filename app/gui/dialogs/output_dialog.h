#pragma once

#include "gui/base/qt_types.h"
#include "io/writing.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;

namespace satin::gui {

class SliderRow;

/// What Export and Export All share: a folder, a format with its options, and a line on what will happen.
class OutputDialog : public QDialog {
    Q_OBJECT

signals:
    /// The folder or an option has changed.
    void changed();
    void formatChosen();

protected:
    OutputDialog(QWidget& parent, const QString& title, Path folder);

    /// An empty label leaves the first column free.
    void addField(const QString& label, QWidget* field);
    void addFolderField();
    /// With `offerOriginal`, "As each original" is a choice, and stands for options with no format.
    void addFormatFields(const io::WriteOptions& options, bool offerOriginal);

    const Path& folder() const { return m_folder; }
    /// Without `overwrite`.
    io::WriteOptions options() const;
    void setFormat(io::FileFormat format);

    /// An error disables the button.
    void setOutlook(const QString& text, bool error, const QString& buttonText);

private:
    std::optional<io::FileFormat> format() const;
    void followFormat();

    Path m_folder;
    QGridLayout* m_fields;
    QComboBox* m_format;
    SliderRow* m_quality;
    QComboBox* m_depth;
    QCheckBox* m_metadata;
    QLabel* m_outlook;
    QPushButton* m_accept = nullptr;
};

} // namespace satin::gui
