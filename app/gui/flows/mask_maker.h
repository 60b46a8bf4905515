#pragma once

#include "gui/flows/skin_finder.h"
#include "gui/masking/mask_shapes.h"

namespace satin::gui {

/// The settings of the tools that make a whole mask.
struct MaskOptions {
    /// Of Colour Range, in 8-bit levels.
    int range = 40;
    /// Of the radial gradient, in per cent of its radius.
    int softness = 60;
    /// In pixels.
    int feather = 0;
};

/// Makes the selected layer's mask in the background, from a colour, a gradient or the mask itself. What it
/// made last can be made again with other options or another drag, and stays one step of the history. While
/// the picture is open, a gradient or a feather can be taken up again wherever its mask is unchanged.
class MaskMaker : public Flow {
    Q_OBJECT

public:
    enum class Kind { ColourRange, LinearGradient, RadialGradient, Feather };

    MaskMaker(const FlowContext& context, SkinFinder& skin);

    const MaskOptions& options() const { return m_options; }
    /// Makes the last mask again. The feather's option begins a step of its own.
    void setOption(int MaskOptions::*option, int value);

    /// Begins a new step from the mask as it is. A gradient then needs `dragTo`.
    void begin(Kind kind, Point point = {}, Combination how = Combination::Replace);
    /// Gives false unless an end of the gradient lies within `reach` pixels. `dragTo` then moves that end.
    bool grab(Point point, double reach);
    void dragTo(Point point);
    /// The kind to take up again, now and whenever the selected layer's mask changes.
    void setKindInHand(std::optional<Kind> kind);
    /// The one that can be adjusted.
    std::optional<Line> gradient() const;
    /// Leaves the mask as it is, whatever the options become.
    void end();

signals:
    /// The options or the gradient may be other ones.
    void stepChanged();

private:
    struct Step {
        Kind kind;
        Line drag;
        Combination how;
        /// Whether the mask stays what it was, such as the skin, and is only improved.
        bool refines;
        std::size_t layer;
        Mask base;
        /// The layer's mask since this step last changed it.
        Mask latest;
        int gesture;
        MaskOptions options{};
        bool movesStart = false;
    };

    static Mask make(const Step& step, const MaskOptions& options, const View& pixels);
    static QString titleOf(Kind kind);
    void resume();
    void remake();
    void take(const Mask& mask);

    SkinFinder& m_skin;
    MaskOptions m_options;
    std::optional<Step> m_step;
    std::optional<Kind> m_kindInHand;
    /// The newest last, each with the mask that it made.
    std::vector<Step> m_made;
    /// Whether the work under way is for an earlier drag or option. It is left to finish, or in a steady drag
    /// nothing would ever appear.
    bool m_isBehind = false;
    bool m_isTaking = false;
};

} // namespace satin::gui
