#pragma once

#include "image/geometry.h"

#include <utility>

namespace satin {

/// What puts a stored picture upright: its axes are swapped first, and then mirrored.
struct Turn {
    /// From EXIF's code, 1 to 8.
    explicit constexpr Turn(int orientation)
        : isSideways(orientation >= 5),
          isFromRight(orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7),
          isFromBottom(orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8)
    {
    }

    constexpr bool changesAnything() const { return isSideways || isFromRight || isFromBottom; }
    constexpr Size sizeFor(Size stored) const
    {
        return isSideways ? Size{stored.height, stored.width} : stored;
    }

    /// Where a stored point goes, in an upright picture whose coordinates end at `right` and `bottom`.
    template <typename Number>
    constexpr std::pair<Number, Number> applied(Number x, Number y, Number right, Number bottom) const
    {
        if (isSideways)
            std::swap(x, y);
        return {isFromRight ? right - x : x, isFromBottom ? bottom - y : y};
    }

    /// The way back.
    constexpr Point stored(Point upright, Size uprightSize) const
    {
        const int x = isFromRight ? uprightSize.width - 1 - upright.x : upright.x;
        const int y = isFromBottom ? uprightSize.height - 1 - upright.y : upright.y;
        return isSideways ? Point{y, x} : Point{x, y};
    }

    bool isSideways;
    bool isFromRight;
    bool isFromBottom;
};

} // namespace satin
