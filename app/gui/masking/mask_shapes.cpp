#include "gui/masking/mask_shapes.h"

#include "base/parallel.h"
#include "gui/masking/colour_match.h"

#include <cmath>

namespace satin::gui {
namespace {

/// Calls `fill(index, imageRect, tile)` for each tile. Those that come out all black or all white are shared.
template <typename Fill>
Mask filledMask(Size size, const Fill& fill)
{
    Mask mask(size, Mask::black);
    const auto white = std::make_shared<Mask::Tile>();
    white->fill(Mask::white);
    const Tiling tiling(size);
    std::vector<std::shared_ptr<const Mask::Tile>> tiles(tiling.count());
    parallelFor(tiling.all().height, [&](int row, int) {
        Mask::Tile tile{};
        tiling.forEach({0, row, tiling.all().width, 1}, [&](std::size_t index, Point place) {
            fill(index, tiling.pixelsOf({place.x, place.y, 1, 1}), tile);
            if (tile != *mask.tile(index))
                tiles[index] = tile == *white ? white : std::make_shared<Mask::Tile>(tile);
        });
    });
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        if (tiles[index])
            mask.setTile(index, tiles[index]);
    }
    return mask;
}

/// `shareRow(first, shares)` gives the shares of the pixels along a row, from 0 to 1.
template <typename ShareRow>
Mask maskOfRows(Size size, const ShareRow& shareRow)
{
    return filledMask(size, [&](std::size_t, Rect imageRect, Mask::Tile& tile) {
        std::array<float, Tiling::side> shares{};
        for (int y = 0; y < Tiling::side; ++y) {
            // Beyond the picture its last row and column repeat, so that a flat tile at the edge is shared
            // too.
            if (y < imageRect.height)
                shareRow(Point{imageRect.x, imageRect.y + y}, std::span(shares).first(imageRect.width));
            std::fill(shares.begin() + imageRect.width, shares.end(), shares[imageRect.width - 1]);
            std::ranges::transform(shares, tile.begin() + y * Tiling::side, [](float share) {
                return static_cast<std::uint16_t>(share * Mask::white);
            });
        }
    });
}

/// `depthAt(x, y)` is 0 or less for black, and 1 or more for white, at an offset from `origin`.
template <typename DepthAt>
Mask gradientMask(Size size, Point origin, const DepthAt& depthAt)
{
    return maskOfRows(size, [&](Point first, std::span<float> shares) {
        const auto y = static_cast<float>(first.y - origin.y);
        for (int x = 0; x < std::ssize(shares); ++x)
            shares[x] = smoothStep(depthAt(static_cast<float>(first.x + x - origin.x), y));
    });
}

} // namespace

Mask colourRangeMask(const View& pixels, Point point, int range)
{
    const ColourMatch match(pixels, point, range);
    return maskOfRows(pixels.size,
                      [&](Point first, std::span<float> shares) { match.matchRow(first, shares); });
}

Mask linearGradientMask(Size size, Point from, Point to)
{
    const auto across = static_cast<float>(to.x - from.x);
    const auto down = static_cast<float>(to.y - from.y);
    const float lengthSquared = across * across + down * down;
    return gradientMask(size, from,
                        [=](float x, float y) { return 1 - (x * across + y * down) / lengthSquared; });
}

Mask radialGradientMask(Size size, Point centre, Point rim, int softness)
{
    const auto radius = static_cast<float>(std::hypot(rim.x - centre.x, rim.y - centre.y));
    // Even the hardest rim fades over one pixel, or it would be jagged.
    const float fade = std::max(1.0F, radius * static_cast<float>(softness) / 100);
    return gradientMask(size, centre,
                        [=](float x, float y) { return (radius - std::sqrt(x * x + y * y)) / fade; });
}

Mask combined(const Mask& base, const Mask& shape, Combination how)
{
    if (how == Combination::Replace || !base.exists())
        return how == Combination::Subtract ? shape.inverted() : shape;
    return filledMask(shape.tiling().imageSize(), [&](std::size_t index, Rect, Mask::Tile& tile) {
        // As layers of glass combine, so that two soft edges meet without a crease.
        const auto product = [](std::uint32_t first, std::uint32_t second) {
            return (first * second + Mask::white / 2) / Mask::white;
        };
        std::ranges::transform(
            *base.tile(index), *shape.tile(index), tile.begin(), [&](std::uint32_t old, std::uint32_t added) {
                const std::uint32_t both = product(old, added);
                return static_cast<std::uint16_t>(how == Combination::Add        ? old + added - both
                                                  : how == Combination::Subtract ? old - both
                                                                                 : both);
            });
    });
}

} // namespace satin::gui
