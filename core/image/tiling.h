#pragma once

#include "image/geometry.h"

#include <functional>
#include <vector>

namespace satin {

/// An image cut into square tiles. A rectangle named `tiles` counts in tiles, any other in pixels.
class Tiling {
public:
    /// A tile still covers a whole pixel at the pyramid's last level.
    static constexpr int sideShift = 7;
    static constexpr int side = 1 << sideShift;

    struct Group {
        Rect tiles;
        int key = 0;
    };

    Tiling() = default;
    explicit Tiling(Size imageSize) : m_imageSize(imageSize) {}

    Size imageSize() const { return m_imageSize; }
    Rect all() const { return covering(Rect::of(m_imageSize)); }
    std::size_t count() const { return static_cast<std::size_t>(all().area()); }
    std::size_t indexOf(Point tile) const
    {
        const int columns = (m_imageSize.width + side - 1) / side;
        return static_cast<std::size_t>(tile.y) * columns + tile.x;
    }

    /// The tiles that `imageRect` touches.
    Rect covering(Rect imageRect) const;
    Rect pixelsOf(Rect tiles) const;

    /// Calls `visit(index, tile)`.
    template <typename Visit>
    void forEach(Rect tiles, const Visit& visit) const
    {
        for (int y = tiles.y; y < tiles.bottom(); ++y) {
            for (int x = tiles.x; x < tiles.right(); ++x)
                visit(indexOf({x, y}), Point{x, y});
        }
    }

    /// Divides `tiles` into few rectangles, in each of which `keyOf(index)` is the same.
    std::vector<Group> groups(Rect tiles, const std::function<int(std::size_t)>& keyOf) const;
    /// Few rectangles that hold just those of `tiles` for which `test(index)` is true.
    std::vector<Rect> where(Rect tiles, const std::function<bool(std::size_t)>& test) const;

private:
    Size m_imageSize;
};

/// Cuts `tiles` into nearly equal blocks of at most `blockSide` tiles a side, those nearest `centre` first.
std::vector<Rect> blocksAround(Point centre, Rect tiles, int blockSide);

/// The smallest rectangle around `rect` once every length is halved `level` times.
Rect reduced(Rect rect, int level);

} // namespace satin
