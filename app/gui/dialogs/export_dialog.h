#pragma once

#include "edit/edit.h"
#include "gui/dialogs/export_request.h"
#include "gui/dialogs/output_dialog.h"

class QLineEdit;

namespace satin::gui {

/// Asks where and how to write one result, and says beforehand what would be lost or replaced.
class ExportDialog : public OutputDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget& parent, const Photo& photo, const Path& suggested, OutputChoices last,
                 Precision precision, Preferences& preferences);

    using OutputDialog::choices;
    ExportFiles request() const;
    /// The edit's own, unless the user took the offer to raise it for a 16-bit file.
    Precision precision() const;

private:
    Path file() const;
    FileFormat format() const { return choices().write.format.value(); }
    bool offersPrecision() const;
    void followName();
    void renameForFormat();
    void showOutlook();

    const Photo& m_photo;
    Precision m_precision;
    QLineEdit* m_name;
    QCheckBox* m_sixteenBits;
    QCheckBox* m_detail;
    /// Whether the button says Replace. Only then may an existing file be.
    bool m_replaces = false;
};

} // namespace satin::gui
