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

} // namespace satin
