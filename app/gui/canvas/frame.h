#pragma once

// The canvas's pixels, without the marks and labels that are painted over them.

#include "colour/linear_light.h"
#include "gui/canvas/view_transform.h"
#include "gui/document/display_profile.h"
#include "gui/document/document.h"
#include "gui/preview/shown_result.h"
#include "gui/settings/overlay_colour.h"

#include <QImage>

namespace satin::gui {

enum class Comparison { Result, Split, Difference };

/// How much the Difference view amplifies.
inline constexpr int differenceGain = 8;

/// How the user wants to look at the result.
struct Look {
    Comparison comparison = Comparison::Result;
    /// Overrides `comparison` while a key is held.
    bool original = false;
    /// Where the split lies, as a share of the view's width.
    double split = 0.5;
    bool clipping = false;
    /// Shows exposure zones in place of the colours.
    bool zones = false;
    /// Tints what the mask and the tonal range spare.
    bool maskOverlay = false;
    OverlayColour overlayColour = OverlayColour::Blue;
    /// Shows those in black and white, in place of the picture.
    bool maskAlone = false;
    /// Spreads the levels that the picture uses from black to white.
    bool stretched = false;

    bool showsMask() const { return (maskOverlay || maskAlone) && !original; }
    bool showsZones() const
    {
        return zones && (original || (comparison != Comparison::Difference && !maskAlone));
    }
    bool showsSplit() const { return comparison == Comparison::Split && !original && !maskAlone; }
    bool operator==(const Look&) const = default;
};

struct Scene {
    /// Must have a photo.
    const Document& document;
    /// While this is null, the source stands in.
    const ShownResult* result;
    ViewTransform view;
    Look look;
    QRgb surround;
    const DisplayProfile& display;
    /// Of the photo while the look shows zones, and otherwise null.
    const LinearLight* light;

    int splitColumn() const { return qRound(look.split * view.viewSize().width()); }
};

/// Draws `deviceRect` of `frame`, an RGB32 image of the view's size.
void drawFrame(const Scene& scene, const QRect& deviceRect, QImage& frame);

} // namespace satin::gui
