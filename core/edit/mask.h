#pragma once

#include "image/image.h"
#include "image/tiling.h"

#include <array>
#include <filesystem>

namespace satin {

/// Where a layer applies: 16-bit grey, white for all of it. A default mask is no mask.
///
/// It is a value made of shared, immutable tiles. So a copy is cheap and may go to another thread, an undo
/// step costs only the tiles that its stroke touched, and the preview finds those by comparing addresses.
class Mask {
public:
    using Tile = std::array<std::uint16_t, std::size_t{Tiling::side} * Tiling::side>;
    static constexpr PixelFormat format{Channels::Grey, Depth::Sixteen};
    static constexpr std::uint16_t black = 0;
    static constexpr std::uint16_t white = 0xffff;

    Mask() = default;
    Mask(Size size, std::uint16_t value);
    /// From grey pixels at either depth. Throws a Usage error for other channels.
    explicit Mask(const View& grey);
    /// One that has the name of its file, and no pixels yet.
    static Mask named(std::filesystem::path file);

    bool exists() const { return !m_tiles.empty(); }
    const Tiling& tiling() const { return m_tiling; }

    /// Null if there is no mask.
    const Tile* tile(std::size_t index) const { return exists() ? m_tiles[index].get() : nullptr; }
    void setTile(std::size_t index, std::shared_ptr<const Tile> tile);

    /// The file that holds just these pixels, so that a recipe can name it. Empty if none is known to; any
    /// change of the pixels forgets it. A mask that has a file and no pixels has yet to be read.
    const std::filesystem::path& file() const { return m_file; }
    void setFile(std::filesystem::path file) { m_file = std::move(file); }

    const std::uint16_t& at(Point point) const
    {
        constexpr int inTile = Tiling::side - 1;
        const Point place{point.x >> Tiling::sideShift, point.y >> Tiling::sideShift};
        return (*m_tiles[m_tiling.indexOf(place)])[(point.y & inTile) * Tiling::side + (point.x & inTile)];
    }

    Mask inverted() const;

    /// Fills `target` from a copy of the mask whose sides were halved so many times, from its `origin` on.
    void read(int halvings, Point origin, const MutableView& target) const;
    Image toImage() const;

    /// Whether both hold the very same tiles.
    bool operator==(const Mask& other) const { return m_tiles == other.m_tiles; }

private:
    Tiling m_tiling;
    std::vector<std::shared_ptr<const Tile>> m_tiles;
    std::filesystem::path m_file;
};

bool isBlack(const Mask::Tile& tile);
/// The higher value at each pixel of two masks of one size.
Mask lighterOf(Mask first, const Mask& second);

} // namespace satin
