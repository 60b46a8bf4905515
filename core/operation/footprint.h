#pragma once

#include "image/geometry.h"

namespace satin {

/// Which pixels an operation reads. Shared code cuts images by this, so that the result never depends on how
/// they were cut.
struct Footprint {
    /// How far from a pixel the operation may read, in pixels.
    int margin = 0;
    /// For an operation that works on a grid counted from the image's corner: the grid's period, a power of
    /// two. Whatever part of the image the operation is given then starts on that grid.
    int grid = 1;

    /// The part of an image of `imageSize` that is read to produce `rect`.
    constexpr Rect inputFor(Rect rect, Size imageSize) const
    {
        return inputFor(rect).intersected(Rect::of(imageSize));
    }

    /// The same where the image goes on beyond its edges.
    constexpr Rect inputFor(Rect rect) const
    {
        const Rect input = rect.grown(margin);
        const int left = input.x & -grid;
        const int top = input.y & -grid;
        return {left, top, input.right() - left, input.bottom() - top};
    }

    /// The most by which `inputFor` passes a side of its rectangle.
    constexpr int widestMargin() const { return margin + grid - 1; }

    /// The footprint of this operation followed by another.
    constexpr Footprint then(Footprint next) const
    {
        return {margin + next.widestMargin(), std::max(grid, next.grid)};
    }

    bool operator==(const Footprint&) const = default;
};

} // namespace satin
