#pragma once

// How like one colour a picture's pixels are. Any thread may call.

#include "image/view.h"

#include <array>
#include <span>
#include <vector>

namespace satin::gui {

/// 0 up to 0, 1 from 1 on, and a smooth step between.
inline float smoothStep(float share)
{
    share = std::clamp(share, 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

class ColourMatch {
public:
    /// For the mean colour of the 5 x 5 pixels around `point`. Colours match in full up to half of `range`,
    /// in 8-bit levels, and not at all beyond it.
    ColourMatch(const View& pixels, Point point, int range);

    /// From 0 to 1, for the pixels from `first` on along its row. Each is averaged with its eight neighbours,
    /// so that noise does not speckle the mask.
    void matchRow(Point first, std::span<float> shares) const;

    /// The matches in `area`, row by row, but zero for a pixel that no path of matching pixels joins to the
    /// point. The point must lie in the area.
    std::vector<float> joinedMatches(Rect area) const;

private:
    using Colour = std::array<float, 3>;

    View m_pixels;
    Point m_point;
    Colour m_colour{};
    float m_range;
};

} // namespace satin::gui
