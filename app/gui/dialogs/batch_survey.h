#pragma once

// What Export All would do, found out before any work. The dialog shows it, and the export follows it. This
// looks at every file, so it is not for the GUI thread.

#include "batch/batch.h"
#include "gui/dialogs/export_request.h"
#include "gui/document/edit_keeper.h"

namespace satin::gui {

/// The pictures of the filmstrip.
struct Shoot {
    std::vector<Path> files;
    std::vector<Path> selected;
    /// The edit on screen, for unedited pictures that are to get its settings.
    Edit openEdit;
    /// It outlives every job.
    const EditKeeper* keeper = nullptr;
};

struct BatchSurvey {
    /// The pictures to export, and for each its `originOf`.
    std::vector<BatchItem> items;
    std::vector<std::string> origins;
    BatchOptions options;

    /// Deleted or renamed since the filmstrip was filled.
    int gone = 0;
    int unedited = 0;
    // These leave out unedited pictures that are skipped.
    int notYetExported = 0;
    int upToDate = 0;
    int outOfDate = 0;
    /// The results' names that are taken by files that Satin did not make from their pictures, or that have
    /// been changed since.
    std::vector<Path> taken;
};

/// Throws a Usage error if the results' names clash, or if one would replace its original. After a cancel the
/// counts are incomplete.
BatchSurvey survey(const Shoot& shoot, const BatchExportRequest& request, const std::stop_token& stop);

} // namespace satin::gui
