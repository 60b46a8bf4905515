#pragma once

#include "gui/flows/result_flow.h"

class QTemporaryDir;

namespace satin::gui {

/// Hands the result to other programs: through the clipboard, by dragging, or as a command.
class Handover : public ResultFlow {
    Q_OBJECT

public:
    Handover(const FlowContext& context, const DeviceChoice& device);

    /// In sRGB, because few programs read a profile from the clipboard.
    void copyResult();
    /// With a recipe, the command applies that. Without one, flags must be able to give the edit, and its
    /// mask must be in a file by now.
    void copyCommandLine(const Path& recipe = {});

    /// Writes the result as a temporary PNG, unless that is done, and ends with `dragFileReady`.
    /// The file lasts until the window closes.
    void prepareDragFile();

signals:
    void dragFileReady(const satin::gui::Path& file);

private:
    std::shared_ptr<QTemporaryDir> m_folder;
    int m_dragCount = 0;
    /// Empty unless it holds the present result.
    Path m_dragFile;
};

} // namespace satin::gui
