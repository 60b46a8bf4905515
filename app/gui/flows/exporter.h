#pragma once

#include "gui/dialogs/export_request.h"
#include "gui/flows/result_flow.h"

namespace satin::gui {

/// Writes results to files: the open photo's, or those of many images with the same edit.
class Exporter : public ResultFlow {
    Q_OBJECT

public:
    using ResultFlow::ResultFlow;

    void askToExport();
    void exportResult(const io::ExportFiles& request);

    void askToExportAll(const std::vector<Path>& files);
    void exportAll(const std::vector<Path>& files, const BatchExportRequest& request);

private:
    void write(const Rendering& job, const io::ExportFiles& request);
    void writeAll(const Rendering& job, const std::vector<Path>& files, const BatchExportRequest& request);

    /// The last choices, which Export starts from.
    io::WriteOptions m_options;
    /// The last choices for `m_batchFiles`, so that an Export All that was cut short is taken up as it was.
    BatchExportRequest m_batch;
    std::vector<Path> m_batchFiles;
};

} // namespace satin::gui
