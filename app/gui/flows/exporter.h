#pragma once

#include "gui/dialogs/batch_survey.h"
#include "gui/flows/result_flow.h"

namespace satin::gui {

/// Writes results to files: the open photo's, or those of a whole shoot, each by its own edit.
class Exporter : public ResultFlow {
    Q_OBJECT

public:
    using ResultFlow::ResultFlow;
    ~Exporter() override { finish(); }

    void askToExport();
    void exportResult(const ExportFiles& request);

    /// Writes the result over the photo's own file, and ends with `returned`. It asks first, unless that
    /// `isExpected` by the program that handed the file over. It refuses if anything of the file would be
    /// lost.
    void saveAndReturn(bool isExpected);

    void askToExportAll(std::vector<Path> files, std::vector<Path> selected);
    void exportAll(const Shoot& shoot, const BatchExportRequest& request);

signals:
    /// The file now holds the result, and is unedited.
    void originalReplaced(const satin::gui::Path& file);
    void returned();

private:
    void write(const Rendering& job, const ExportFiles& request, const Ending& whenWritten = {});

    /// The last choices, which Export starts from.
    OutputChoices m_choices;
};

} // namespace satin::gui
