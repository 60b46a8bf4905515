#include "gui/preview/tile_cache.h"

#include "gui/document/reduction.h"

namespace satin::gui {

TileCache::TileCache(const Pyramid& source)
    : m_source(&source), m_tiling(source.level(0).size()), m_pixels(source.lastLevel() + 1),
      m_valid(m_tiling.count())
{
}

std::vector<Rect> TileCache::missing(int level, Rect tiles) const
{
    return m_tiling.where(tiles, [&](std::size_t index) { return !m_valid[index][level]; });
}

std::vector<Rect> TileCache::exact(Rect tiles) const
{
    return m_tiling.where(tiles, [&](std::size_t index) { return m_valid[index][0]; });
}

Image& TileCache::pixels(int level)
{
    std::optional<Image>& image = m_pixels[level];
    return image ? *image : image.emplace(m_source->level(level).size(), m_source->level(level).format());
}

void TileCache::markWritten(int level, Rect tiles)
{
    m_tiling.forEach(tiles, [&](std::size_t index, Point) {
        // Exact pixels replace the drafts.
        if (level == 0)
            m_valid[index].reset();
        m_valid[index].set(level);
    });
}

void TileCache::invalidate(Rect tiles)
{
    m_tiling.forEach(tiles, [&](std::size_t index, Point) { m_valid[index].reset(); });
}

void TileCache::reduceExact(int level, Rect tiles)
{
    const auto isDue = [&](std::size_t index) { return m_valid[index][0] && !m_valid[index][level]; };
    for (const Rect& group : m_tiling.where(tiles, isDue)) {
        const Rect imageRect = m_tiling.pixelsOf(group);
        reducePixels(pixels(0).view().cropped(imageRect), level,
                     pixels(level).edit().cropped(reduced(imageRect, level)));
        markWritten(level, group);
    }
}

} // namespace satin::gui
