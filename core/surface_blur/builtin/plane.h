#pragma once

#include "image/view.h"
#include "surface_blur/blur_plan.h"

#include <vector>

namespace satin::builtin {

/// One channel of a rectangle, with the image's edge pixels repeated where the rectangle passes them.
class Plane {
public:
    /// Alpha is loaded as it weighs: from 0 to 255 at either depth.
    void load(const View& image, Rect rect, int channel);

    int width() const { return m_width; }
    const std::uint16_t* row(int y) const { return m_samples.data() + static_cast<std::size_t>(y) * m_width; }

private:
    std::vector<std::uint16_t> m_samples;
    int m_width = 0;
};

/// One channel of one tile, ready to be summed. The window of the tile's pixel (x, y) has its top left
/// corner at (x, y) of the planes.
struct TileChannel {
    const BlurPlan& plan;
    Size size;
    const Plane& values;
    /// Read only if the plan weighs alpha.
    const Plane& alphas;
    /// `size.width` results a row. Those of fully transparent pixels are ignored.
    std::uint16_t* results;
};

} // namespace satin::builtin
