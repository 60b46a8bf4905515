#pragma once

#include "edit/mask.h"

namespace satin::gui {

struct Brush {
    /// In image pixels.
    int diameter = 80;
    /// The share of the radius that is painted in full, in per cent.
    int hardness = 50;
    /// How far one stroke moves the mask towards white or black, in per cent.
    int strength = 100;
    /// Whether it paints only what is joined to its centre by like colours.
    bool stopsAtEdges = false;
};

/// A place on a stroke, in image pixels, with the pen's pressure from 0 to 1.
struct PenPoint {
    double x = 0;
    double y = 0;
    double pressure = 1;
};

/// Throws a Memory error unless there is room for a large stroke, so that none has to end halfway.
void checkMemoryToPaint(Size imageSize);

/// One stroke of a round, soft brush. Going over a place twice in one stroke paints it no more than once, so
/// the outcome does not depend on how often the pointer reports.
class Stroke {
public:
    /// Paints `mask` towards `ink`, which is `Mask::white` or `Mask::black`. A brush that stops at edges
    /// needs the picture's `pixels`, which must outlive the stroke.
    Stroke(const Mask& mask, Brush brush, std::uint16_t ink, PenPoint start, const View& pixels = {});

    void lineTo(PenPoint point);

    const Mask& mask() const { return m_painted; }

private:
    void sweepTo(PenPoint point);
    void paintTile(std::size_t index, Rect imageRect, PenPoint to);

    Mask m_original;
    Mask m_painted;
    Brush m_brush;
    std::uint16_t m_ink;
    PenPoint m_last;
    View m_pixels;
    /// What the present sweep can reach, and how much of the ink each pixel there takes. Empty for all of it.
    Rect m_reach;
    std::vector<float> m_matches;
};

} // namespace satin::gui
