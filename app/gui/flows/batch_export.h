#pragma once

#include "gui/dialogs/batch_survey.h"
#include "gui/flows/rendering.h"

namespace satin::gui {

/// Gets the words for the progress banner, and a share from 0 to 1, on any thread.
using BatchProgressHandler = std::function<void(const QString&, double)>;

/// Exports what a fresh survey finds to do, on the device of `job`, and says how that ended. It blocks.
Report exportShoot(const Rendering& job, const Shoot& shoot, const BatchExportRequest& request,
                   const BatchProgressHandler& showProgress, const std::stop_token& stop);

} // namespace satin::gui
