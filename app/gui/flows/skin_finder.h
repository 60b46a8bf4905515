#pragma once

#include "gui/flows/flow.h"
#include "skin/find_skin.h"

namespace satin::gui {

/// Finds the open photo's skin, or what lies behind its people, off the GUI thread: for the commands, and for
/// layers that arrive without their mask, as those of a recipe or a pasted edit do.
class SkinFinder : public Flow {
    Q_OBJECT

public:
    using Then = std::function<void(const skin::Skin&)>;

    explicit SkinFinder(const FlowContext& context);

    /// `then` gets the skin, unless another photo opens first. Where there is no face, it waits for
    /// `useInstead`.
    void find(const Then& then);

    void findBackground(const std::function<void(const Mask&)>& then);

    bool wantsClick() const { return m_awaitingClick != nullptr; }
    /// Gives the waiting `then` a mask that the user has picked.
    void useInstead(const Mask& mask);
    void giveUp();

signals:
    /// There is no face, and `report` has asked for a click on the skin.
    void clickWanted();
    void withdrawn(const satin::gui::Report& report);

private:
    /// The same for a skin that may have no face.
    void search(const Then& then);
    void fillInAwaitingLayers();
    static Report clickRequest();

    /// Of the open photo, once it is known.
    std::optional<skin::Skin> m_skin;
    std::optional<Mask> m_background;
    Then m_awaitingClick;
};

} // namespace satin::gui
