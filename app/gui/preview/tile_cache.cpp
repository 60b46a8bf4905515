#include "gui/preview/tile_cache.h"

#include "gui/document/reduction.h"

namespace satin::gui {

TileCache::TileCache(const Pyramid& source)
    : m_source(&source), m_tiling(source.mip(0).size()), m_pixels(source.lastMip() + 1),
      m_valid(m_tiling.count())
{
}

std::vector<Rect> TileCache::missing(int mip, Rect tiles) const
{
    return m_tiling.where(tiles, [&](std::size_t index) { return !m_valid[index][mip]; });
}

std::vector<Rect> TileCache::exact(Rect tiles) const
{
    return m_tiling.where(tiles, [&](std::size_t index) { return m_valid[index][0]; });
}

Image& TileCache::pixels(int mip)
{
    std::optional<Image>& image = m_pixels[mip];
    return image ? *image : image.emplace(m_source->mip(mip).size(), m_source->mip(mip).format());
}

void TileCache::markWritten(int mip, Rect tiles)
{
    m_tiling.forEach(tiles, [&](std::size_t index, Point) {
        // Exact pixels replace the drafts.
        if (mip == 0)
            m_valid[index].reset();
        m_valid[index].set(mip);
    });
}

void TileCache::invalidate(Rect tiles)
{
    m_tiling.forEach(tiles, [&](std::size_t index, Point) { m_valid[index].reset(); });
}

void TileCache::reduceExact(int mip, Rect tiles)
{
    const auto isDue = [&](std::size_t index) { return m_valid[index][0] && !m_valid[index][mip]; };
    for (const Rect& group : m_tiling.where(tiles, isDue)) {
        const Rect imageRect = m_tiling.pixelsOf(group);
        reducePixels(pixels(0).view().cropped(imageRect), mip,
                     pixels(mip).edit().cropped(reduced(imageRect, mip)));
        markWritten(mip, group);
    }
}

} // namespace satin::gui
