#include "edit/mask.h"

#include "base/parallel.h"
#include "edit/blend.h"

#include <span>
#include <unordered_map>

namespace satin {
namespace {

std::shared_ptr<const Mask::Tile> flatTile(std::uint16_t value)
{
    auto tile = std::make_shared<Mask::Tile>();
    tile->fill(value);
    return tile;
}

template <typename Sample>
bool isFlat(const View& grey, int value)
{
    // Without an early exit inside a row, the loop vectorises.
    int differs = 0;
    for (int y = 0; y < grey.size.height && differs == 0; ++y) {
        for (const Sample sample : std::span(grey.row<Sample>(y), grey.size.width))
            differs |= sample ^ value;
    }
    return differs == 0;
}

/// `grey` is no larger than a tile.
template <typename Sample>
std::shared_ptr<const Mask::Tile> tileOf(const View& grey)
{
    auto tile = std::make_shared<Mask::Tile>();
    const int scale = Mask::white / grey.format.maximum();
    for (int y = 0; y < grey.size.height; ++y) {
        std::ranges::transform(std::span(grey.row<Sample>(y), grey.size.width),
                               tile->begin() + y * Tiling::side,
                               [scale](Sample value) { return static_cast<std::uint16_t>(value * scale); });
    }
    return tile;
}

} // namespace

Mask::Mask(Size size, std::uint16_t value) : m_tiling(size), m_tiles(m_tiling.count(), flatTile(value)) {}

Mask::Mask(const View& grey) : m_tiling(grey.size), m_tiles(m_tiling.count())
{
    checkMask(grey, grey.size);
    // Most tiles of most masks are all black or all white, and each kind is kept once.
    const auto allBlack = flatTile(black);
    const auto allWhite = flatTile(white);
    const Rect tiles = m_tiling.all();
    withSampleType(grey.format.depth, [&]<typename Sample>(Sample) {
        parallelRows(0, tiles.height, grey.size.width * Tiling::side / 32, [&](int top, int bottom) {
            m_tiling.forEach({0, top, tiles.width, bottom - top}, [&](std::size_t index, Point place) {
                const View part = grey.cropped(m_tiling.pixelsOf({place.x, place.y, 1, 1}));
                m_tiles[index] = isFlat<Sample>(part, 0)                       ? allBlack
                                 : isFlat<Sample>(part, grey.format.maximum()) ? allWhite
                                                                               : tileOf<Sample>(part);
            });
        });
    });
}

Mask Mask::named(std::filesystem::path file)
{
    Mask mask;
    mask.setFile(std::move(file));
    return mask;
}

void Mask::setTile(std::size_t index, std::shared_ptr<const Tile> tile)
{
    m_tiles[index] = std::move(tile);
    m_file.clear();
}

Mask Mask::inverted() const
{
    // Tiles that were shared stay shared: most of a painted mask is one flat tile.
    std::unordered_map<const Tile*, std::shared_ptr<Tile>> opposites;
    Mask result = *this;
    result.m_file.clear();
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

void Mask::read(int halvings, Point origin, const MutableView& target) const
{
    // One tile's share of a row at a time.
    const int run = std::max(1, Tiling::side >> halvings);
    const auto readRow = [&](int y) {
        auto* row = target.row<std::uint16_t>(y);
        for (int x = 0; x < target.size.width;) {
            const std::uint16_t* first = &at({(origin.x + x) << halvings, (origin.y + y) << halvings});
            const int count = std::min(run - (origin.x + x) % run, target.size.width - x);
            if (halvings == 0) {
                std::copy_n(first, count, row + x);
            } else {
                for (int index = 0; index < count; ++index)
                    row[x + index] = first[index << halvings];
            }
            x += count;
        }
    };
    parallelRows(0, target.size.height, target.size.width / 4, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            readRow(y);
    });
}

Image Mask::toImage() const
{
    Image image(m_tiling.imageSize(), format);
    read(0, {}, image.edit());
    return image;
}

bool isBlack(const Mask::Tile& tile)
{
    static constexpr Mask::Tile black{};
    return tile == black;
}

Mask lighterOf(Mask first, const Mask& second)
{
    for (std::size_t index = 0; index < first.tiling().count(); ++index) {
        if (first.tile(index) == second.tile(index) || isBlack(*second.tile(index)))
            continue;
        const auto tile = std::make_shared<Mask::Tile>();
        std::ranges::transform(*first.tile(index), *second.tile(index), tile->begin(), std::ranges::max);
        first.setTile(index, tile);
    }
    return first;
}

} // namespace satin
