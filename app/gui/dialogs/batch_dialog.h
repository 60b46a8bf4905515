#pragma once

#include "gui/dialogs/export_request.h"
#include "gui/dialogs/output_dialog.h"

namespace satin::gui {

/// Asks where and how to write the results of many images.
class BatchDialog : public OutputDialog {
    Q_OBJECT

public:
    BatchDialog(QWidget& parent, std::vector<Path> files, const Path& folder, const io::WriteOptions& last,
                bool hasMasks);

    void tick(bool measuresEach, bool usesMasks);
    BatchExportRequest request() const;

private:
    void showOutlook();

    std::vector<Path> m_files;
    QComboBox* m_existing;
    QCheckBox* m_measuresEach;
    QCheckBox* m_masks;
    bool m_hasMasks;
};

} // namespace satin::gui
