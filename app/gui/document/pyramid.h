#pragma once

#include "image/image.h"

#include <vector>

namespace satin::gui {

/// An image and copies of half, a quarter, an eighth of its size, and so on, all in its own format.
/// Each is a mip, as in a mipmap, and mip 0 is the image. Building takes tens of milliseconds, so it is not
/// for the GUI thread.
class Pyramid {
public:
    explicit Pyramid(Image image);

    Pyramid copy() const;

    int lastMip() const { return static_cast<int>(m_mips.size()) - 1; }
    const Image& mip(int index) const { return m_mips[index]; }

    /// Write to a mip through this, then call `propagate`.
    Image& mip(int index) { return m_mips[index]; }
    /// Brings the mips above `index` up to date with its `mipRect`.
    void propagate(int index, Rect mipRect);

private:
    Pyramid() = default;

    std::vector<Image> m_mips;
};

} // namespace satin::gui
