#pragma once

#include "gui/flows/export_request.h"
#include "gui/flows/result_flow.h"

namespace satin::gui {

/// Writes results to files: the open photo's, or those of many images with the same settings.
class Exporter : public ResultFlow {
    Q_OBJECT

public:
    using ResultFlow::ResultFlow;

    void askToExport();
    void exportResult(const ExportRequest& request);

    void askToExportAll(const std::vector<Path>& files);
    void exportAll(const std::vector<Path>& files, const BatchExportRequest& request);

private:
    /// The last choices, which the dialogs start from.
    io::WriteOptions m_options;
};

} // namespace satin::gui
