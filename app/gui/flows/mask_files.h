#pragma once

#include "gui/flows/flow.h"

namespace satin::gui {

/// Loads and saves the mask, and sees that a painted one is not lost unasked.
class MaskFiles : public Flow {
    Q_OBJECT

public:
    using Flow::Flow;
    using Then = std::function<void()>;

    void askToLoad();
    /// Takes `settings` too, in the same step of the history, if they are given.
    void load(const Path& file, const std::optional<Settings>& settings = {}, const Then& then = {});

    /// `then` is called once the mask is in its file, and never if that fails or the user backs out.
    void askToSave(const Then& then = {});
    void save(const Path& file, const Then& then = {});
    /// Asks only if there is a mask that no file holds.
    void ensureSaved(const Then& then);

    /// Calls `leave` once no painting would be lost by it, or the user has said that it may be.
    void confirmLeaving(const Then& leave);
};

} // namespace satin::gui
