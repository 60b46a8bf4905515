#pragma once

#include "gui/flows/flow.h"

namespace satin::gui {

/// Loads and saves the layers' masks, and sees that a painted one is not lost unasked.
class MaskFiles : public Flow {
    Q_OBJECT

public:
    using Flow::Flow;
    using Then = std::function<void()>;

    /// These work on the selected layer's mask.
    void askToLoad();
    void load(const Path& file);
    /// `then` is called once the mask is in its file, and never if that fails or the user backs out.
    void askToSave(const Then& then = {});
    void save(const Path& file, const Then& then = {});

    /// Asks for a file for each mask that none holds, and then calls `then`.
    void ensureSaved(const Then& then);

    /// A pasted image has no file, and so no sidecar to hold its masks.
    bool wouldLosePainting() const;
    /// Calls `leave` once no painting would be lost by it, or the user has said that it may be.
    void confirmLeaving(const Then& leave);
};

} // namespace satin::gui
