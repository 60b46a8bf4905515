#pragma once

#include "image/image.h"

#include <vector>

namespace satin::gui {

/// An image and copies of half, a quarter, an eighth of its size, and so on, all in its own format.
/// Level 0 is the image. Building takes tens of milliseconds, so it is not for the GUI thread.
class Pyramid {
public:
    explicit Pyramid(Image image);

    Pyramid copy() const;
    /// Of the same shape, and black. It takes no memory until it is written.
    Pyramid blank() const;

    int lastLevel() const { return static_cast<int>(m_levels.size()) - 1; }
    const Image& level(int index) const { return m_levels[index]; }

    /// Write to a level through this, then call `propagate`.
    Image& level(int index) { return m_levels[index]; }
    /// Brings the levels above `index` up to date with its `levelRect`.
    void propagate(int index, Rect levelRect);

private:
    Pyramid() = default;

    std::vector<Image> m_levels;
};

} // namespace satin::gui
