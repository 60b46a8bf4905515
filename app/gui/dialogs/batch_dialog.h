#pragma once

#include "gui/dialogs/batch_survey.h"
#include "gui/dialogs/output_dialog.h"

class QLineEdit;

namespace satin::gui {

/// Asks where and how to write the results of many pictures, and counts beforehand what that would do.
class BatchDialog : public OutputDialog {
    Q_OBJECT

public:
    BatchDialog(QWidget& parent, Shoot shoot, const BatchExportRequest& last, Preferences& preferences);

    BatchExportRequest request() const;
    bool isCounting() const { return m_job.isBusy(); }

private:
    QComboBox* addPicker(const char* name, const QString& label, const QStringList& entries, int current);
    void count();
    void showOutlook(const BatchSurvey& found);

    Shoot m_shoot;
    QLineEdit* m_names;
    QComboBox* m_scope = nullptr;
    QComboBox* m_unedited;
    QComboBox* m_existing;
    Job m_job;
};

} // namespace satin::gui
