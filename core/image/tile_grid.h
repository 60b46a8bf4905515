#pragma once

#include "base/rounding.h"
#include "image/geometry.h"

namespace satin {

/// A rectangle cut into the fewest tiles that are no larger than a given size, as evenly as can be.
struct TileGrid {
    TileGrid(Rect whole, Size largest)
        : rect(whole), tileSize{piecesOf(whole.width, piecesOf(whole.width, largest.width)),
                                piecesOf(whole.height, piecesOf(whole.height, largest.height))}
    {
    }

    Rect rect;
    Size tileSize;

    int columns() const { return piecesOf(rect.width, tileSize.width); }
    int rows() const { return piecesOf(rect.height, tileSize.height); }
    int count() const { return columns() * rows(); }

    Rect tile(int index) const
    {
        return rect.intersected({rect.x + index % columns() * tileSize.width,
                                 rect.y + index / columns() * tileSize.height, tileSize.width,
                                 tileSize.height});
    }
};

/// Tiles of at most `largest`. If there are under four for each core, they are cut along their longer side
/// until their number divides evenly among the cores. With more, an odd tile hardly matters.
inline TileGrid tilesForCores(Rect rect, Size largest, int cores)
{
    constexpr int shortestToCut = 64;
    const TileGrid fewest(rect, largest);
    int columns = fewest.columns();
    int rows = fewest.rows();
    while (columns * rows < 4 * cores && columns * rows % cores != 0 &&
           std::max(rect.width / columns, rect.height / rows) >= shortestToCut)
        ++(rect.width / columns > rect.height / rows ? columns : rows);
    return {rect, {piecesOf(rect.width, columns), piecesOf(rect.height, rows)}};
}

} // namespace satin
