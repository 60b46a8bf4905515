#include "gui/document/mask.h"

#include <unordered_map>

namespace satin::gui {

Mask::Mask(Size size, std::uint16_t value) : m_tiling(size)
{
    const auto flat = std::make_shared<Tile>();
    flat->fill(value);
    m_tiles.assign(m_tiling.count(), flat);
}

Mask::Mask(const View& grey) : m_tiling(grey.size), m_tiles(m_tiling.count())
{
    const int scale = white / grey.format.maximum();
    m_tiling.forEach(m_tiling.all(), [&](std::size_t index, Point place) {
        const View part = grey.cropped(m_tiling.pixelsOf({place.x, place.y, 1, 1}));
        const auto filled = std::make_shared<Tile>();
        for (int y = 0; y < part.size.height; ++y) {
            for (int x = 0; x < part.size.width; ++x)
                (*filled)[y * Tiling::side + x] = static_cast<std::uint16_t>(part.sample({x, y}, 0) * scale);
        }
        m_tiles[index] = filled;
    });
}

Mask Mask::inverted() const
{
    // Tiles that were shared stay shared: most of a painted mask is one flat tile.
    std::unordered_map<const Tile*, std::shared_ptr<Tile>> opposites;
    Mask result = *this;
    for (auto& entry : result.m_tiles) {
        auto& opposite = opposites[entry.get()];
        if (!opposite) {
            opposite = std::make_shared<Tile>(*entry);
            for (std::uint16_t& value : *opposite)
                value = white - value;
        }
        entry = opposite;
    }
    return result;
}

void Mask::read(int level, Point levelOrigin, const MutableView& target) const
{
    for (int y = 0; y < target.size.height; ++y) {
        auto* row = target.row<std::uint16_t>(y);
        for (int x = 0; x < target.size.width; ++x)
            row[x] = at({(levelOrigin.x + x) << level, (levelOrigin.y + y) << level});
    }
}

Image Mask::toImage() const
{
    Image image(m_tiling.imageSize(), format);
    read(0, {}, image.edit());
    return image;
}

} // namespace satin::gui
