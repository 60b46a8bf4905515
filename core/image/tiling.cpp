#include "image/tiling.h"

#include "base/rounding.h"

#include <cmath>

namespace satin {

Rect Tiling::covering(Rect imageRect) const
{
    const Rect inside = imageRect.intersected(Rect::of(m_imageSize));
    return inside.empty() ? Rect{} : reduced(inside, sideShift);
}

Rect Tiling::pixelsOf(Rect tiles) const
{
    return Rect{tiles.x * side, tiles.y * side, tiles.width * side, tiles.height * side}.intersected(
        Rect::of(m_imageSize));
}

std::vector<Tiling::Group> Tiling::groups(Rect tiles, const std::function<int(std::size_t)>& keyOf) const
{
    std::vector<Group> found;
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right();) {
            Group run{{x, y, 0, 1}, keyOf(indexOf({x, y}))};
            while (x < tiles.right() && keyOf(indexOf({x, y})) == run.key)
                ++x;
            run.tiles.width = x - run.tiles.x;
            const auto above = std::find_if(found.rbegin(), found.rend(), [&](const Group& group) {
                return group.key == run.key && group.tiles.bottom() == y && group.tiles.x == run.tiles.x &&
                       group.tiles.width == run.tiles.width;
            });
            if (above == found.rend())
                found.push_back(run);
            else
                ++above->tiles.height;
        }
    }
    return found;
}

std::vector<Rect> Tiling::where(Rect tiles, const std::function<bool(std::size_t)>& test) const
{
    std::vector<Rect> found;
    for (const Group& group : groups(tiles, test)) {
        if (group.key != 0)
            found.push_back(group.tiles);
    }
    return found;
}

std::vector<Rect> blocksAround(Point centre, Rect tiles, int blockSide)
{
    const int columns = piecesOf(tiles.width, blockSide);
    const int rows = piecesOf(tiles.height, blockSide);
    std::vector<Rect> blocks;
    for (int row = 0; row < rows; ++row) {
        const int top = tiles.height * row / rows;
        const int bottom = tiles.height * (row + 1) / rows;
        for (int column = 0; column < columns; ++column) {
            const int left = tiles.width * column / columns;
            const int right = tiles.width * (column + 1) / columns;
            blocks.push_back({tiles.x + left, tiles.y + top, right - left, bottom - top});
        }
    }
    const auto distance = [centre](const Rect& block) {
        return std::hypot(block.x + (block.width - 1) / 2.0 - centre.x,
                          block.y + (block.height - 1) / 2.0 - centre.y);
    };
    std::sort(blocks.begin(), blocks.end(),
              [&](const Rect& first, const Rect& second) { return distance(first) < distance(second); });
    return blocks;
}

Rect reduced(Rect rect, int level)
{
    const int left = rect.x >> level;
    const int top = rect.y >> level;
    return {left, top, piecesOf(rect.right(), 1 << level) - left, piecesOf(rect.bottom(), 1 << level) - top};
}

} // namespace satin
