#pragma once

#include "base/control.h"
#include "devices/devices.h"
#include "export/export.h"
#include "gui/base/report.h"
#include "gui/document/document.h"

namespace satin::gui {

/// A copy of all that a result depends on, so that the user can go on working while another thread renders
/// it.
struct Rendering {
    /// It may lag behind the edit's exposure.
    std::shared_ptr<const Photo> photo;
    Edit edit;
    Devices devices;
    std::string device;
    /// Tells the user something, such as a move to another device, from any thread and even after a cancel.
    std::function<void(const Report&)> report;

    /// Moves on to another device if the chosen one fails.
    std::unique_ptr<Backend> openBackend() const;
    /// The whole result, by the same path as the command line's. Gives nothing when cancelled.
    std::optional<Image> run(const Control& control) const;
    /// The same into files. Gives notes on them, or nothing when cancelled.
    std::optional<Notes> exportTo(const ExportFiles& files, const Control& control) const;
};

} // namespace satin::gui
