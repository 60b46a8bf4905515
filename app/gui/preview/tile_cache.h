#pragma once

#include "gui/document/pyramid.h"
#include "image/tiling.h"

#include <bitset>
#include <optional>

namespace satin::gui {

/// A picture on the way from the source to the result, at full size and at the mips that drafts
/// have asked for. It knows which tiles are up to date at each. It takes memory only where it has been
/// written.
class TileCache {
public:
    /// `source` gives the shape, and must outlive this.
    explicit TileCache(const Pyramid& source);

    /// Few rectangles that hold those of `tiles` that are out of date at `mip`.
    std::vector<Rect> missing(int mip, Rect tiles) const;
    /// The same for those that are up to date at full size.
    std::vector<Rect> exact(Rect tiles) const;

    Image& pixels(int mip);
    /// Call it after writing `tiles` of `pixels(mip)`.
    void markWritten(int mip, Rect tiles);
    void invalidate(Rect tiles);

    /// Brings `mip` up to date wherever the full size is, which is quicker and truer than a draft.
    void reduceExact(int mip, Rect tiles);

private:
    using Mips = std::bitset<Tiling::sideShift + 1>;

    const Pyramid* m_source;
    Tiling m_tiling;
    std::vector<std::optional<Image>> m_pixels;
    /// For each tile, the mips at which it is up to date.
    std::vector<Mips> m_valid;
};

} // namespace satin::gui
