#pragma once

#include "gui/dialogs/export_request.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QSpinBox;

namespace satin::gui {

class Preferences;
class SliderRow;

/// What Export and Export All share: a folder, a format with its options, and a line on what will happen.
class OutputDialog : public QDialog {
    Q_OBJECT

signals:
    /// The folder or an option has changed.
    void changed();
    void folderChosen();
    void formatChosen();

protected:
    /// Only `Ready` enables the button.
    enum class Outlook { Ready, NothingToDo, Wrong };

    OutputDialog(QWidget& parent, const QString& title, Path folder);

    /// An empty label leaves the first column free.
    void addField(const QString& label, QWidget* field);
    void addFolderField();
    /// The formats that are not always offered.
    struct Offers {
        /// "As each original", which stands for options with no format.
        bool original = false;
        bool dng = false;
    };
    void addFormatFields(const OutputChoices& last, Offers offers, Preferences& preferences);

    const Path& folder() const { return m_folder; }
    /// Puts another folder on the folder's line, until one is chosen.
    void showFolder(const Path& folder);
    /// Without `overwrite`.
    OutputChoices choices() const;
    void setFormat(FileFormat format);

    /// The check box that takes the original's coding over.
    void offerOriginalCoding(bool isOffered);

    static QString dngOutlook();
    void setOutlook(Outlook outlook, const QString& text, const QString& buttonText);

private:
    std::optional<FileFormat> format() const;
    bool codesAsOriginal() const;
    void enableQuality();
    void followFormat();
    void addSizeField();
    void addMetadataField();
    void setChoices(const OutputChoices& chosen);

    Path m_folder;
    QGridLayout* m_fields;
    QComboBox* m_format;
    SliderRow* m_quality;
    QCheckBox* m_asOriginal;
    QComboBox* m_depth;
    QCheckBox* m_srgb;
    QComboBox* m_size;
    QSpinBox* m_longerSide;
    QComboBox* m_metadata;
    QCheckBox* m_dates;
    QLabel* m_folderLine;
    QLabel* m_outlook;
    QPushButton* m_accept = nullptr;
    bool m_offersOriginalCoding = true;
};

} // namespace satin::gui
