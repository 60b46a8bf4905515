#include "skin/find_skin.h"

#include "base/parallel.h"
#include "skin/skin_map.h"

namespace satin::skin {
namespace {

/// Whether the map is zero all over a part of the picture.
bool isBlackOver(const SkinMap& map, Rect imageRect)
{
    const Position size(imageRect.width, imageRect.height);
    const Position centre = map.frame.fromPicture(Position(imageRect.x, imageRect.y) + size / 2.0);
    const double radius = std::abs(size / map.frame.edge) * map.frame.side / 2;
    const Rect around = Rect{static_cast<int>(centre.real()), static_cast<int>(centre.imag()), 1, 1}
                            .grown(static_cast<int>(radius) + 2)
                            .intersected(Rect::of({map.frame.side, map.frame.side}));
    for (int y = around.y; y < around.bottom(); ++y) {
        for (int x = around.x; x < around.right(); ++x) {
            if (map.shares.at(x, y) > 0)
                return false;
        }
    }
    return true;
}

/// Raises the tile to the map's values, which are zero at its frame's edges.
void paint(const SkinMap& map, Rect imageRect, Mask::Tile& tile)
{
    const Position step = map.frame.fromPicture(1) - map.frame.fromPicture(0);
    for (int y = 0; y < imageRect.height; ++y) {
        Position place = map.frame.fromPicture({imageRect.x + 0.5, imageRect.y + y + 0.5});
        for (int x = 0; x < imageRect.width; ++x, place += step) {
            // Eight bits are plenty for a soft edge, and a sidecar holds them in far fewer bytes.
            const auto level = static_cast<int>(map.shares.sample(place) * 255.99F);
            std::uint16_t& value = tile[y * Tiling::side + x];
            value = std::max(value, static_cast<std::uint16_t>(257 * level));
        }
    }
}

Mask maskOf(const std::vector<SkinMap>& maps, Size size)
{
    Mask mask(size, Mask::black);
    const Tiling tiling(size);
    std::vector<std::shared_ptr<Mask::Tile>> tiles(tiling.count());
    parallelFor(tiling.all().height, [&](int row, int) {
        tiling.forEach({0, row, tiling.all().width, 1}, [&](std::size_t index, Point place) {
            const Rect imageRect = tiling.pixelsOf({place.x, place.y, 1, 1});
            for (const SkinMap& map : maps) {
                if (isBlackOver(map, imageRect))
                    continue;
                if (!tiles[index])
                    tiles[index] = std::make_shared<Mask::Tile>();
                paint(map, imageRect, *tiles[index]);
            }
        });
    });
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        if (tiles[index])
            mask.setTile(index, tiles[index]);
    }
    return mask;
}

FaceScale meanScaleOf(const std::vector<SkinMap>& maps)
{
    FaceScale sum;
    double total = 0;
    for (const SkinMap& map : maps) {
        const double area = map.scale.size * map.scale.size;
        sum.size += area * map.scale.size;
        sum.contrast += area * map.scale.contrast;
        total += area;
    }
    // Rounded, since people read these in recipes.
    return {std::round(sum.size / total), std::round(100 * sum.contrast / total) / 100};
}

} // namespace

std::optional<Skin> findSkin(const Source& source, const std::stop_token& stop)
{
    const std::vector<Face> faces = findFaces(source, stop);
    std::vector<SkinMap> maps(faces.size());
    parallelFor(static_cast<int>(faces.size()), [&](int index, int) {
        if (!stop.stop_requested())
            maps[index] = mapSkin(source, faces, index);
    });
    if (stop.stop_requested())
        return std::nullopt;
    return Skin{maskOf(maps, source.pixels.size), static_cast<int>(faces.size()),
                maps.empty() ? std::nullopt : std::optional(meanScaleOf(maps))};
}

} // namespace satin::skin
