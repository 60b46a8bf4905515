#include "skin/find_skin.h"

#include "base/parallel.h"
#include "skin/face_layers.h"
#include "skin/faces/find_faces.h"
#include "skin/skin_marks.h"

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

Spot spotOf(const SkinMark& mark)
{
    return {.x = static_cast<int>(mark.centre.real()),
            .y = static_cast<int>(mark.centre.imag()),
            .radius = std::clamp(static_cast<int>(std::ceil(mark.radius)), 2, Spot::maximumRadius),
            .level = mark.level};
}

/// A pimple looks unlike skin, but is to be treated as the skin around it is.
void fillHoleAt(SkinMap& map, const SkinMark& pimple)
{
    const Position centre = map.frame.fromPicture(pimple.centre);
    const double radius = pimple.radius * map.frame.side / std::abs(map.frame.edge) + 4;
    float around = 0;
    for (const Position way : {Position(1, 0), {0, 1}, {-1, 0}, {0, -1}})
        around += map.shares.sample(centre + radius * way) / 4;
    const Rect rect = Rect{static_cast<int>(centre.real()), static_cast<int>(centre.imag()), 1, 1}
                          .grown(static_cast<int>(radius))
                          .intersected(Rect::of({map.frame.side, map.frame.side}));
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            const auto distance = static_cast<float>(std::abs(Position(x + 0.5, y + 0.5) - centre) - radius);
            map.shares.at(x, y) =
                std::max(map.shares.at(x, y), around * map.zone.at(x, y) * ramp(distance, 0, -2));
        }
    }
}

/// At the picture's own resolution, since a freckle is smaller than a pixel of the map.
void spare(const SkinMark& mole, Rect imageRect, Mask::Tile& tile)
{
    const double reach = 1.6 * mole.radius + 1;
    const Rect part = Rect{static_cast<int>(mole.centre.real()), static_cast<int>(mole.centre.imag()), 1, 1}
                          .grown(static_cast<int>(reach) + 1)
                          .intersected(imageRect);
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            const auto distance = static_cast<float>(std::abs(Position(x + 0.5, y + 0.5) - mole.centre));
            std::uint16_t& value = tile[(y - imageRect.y) * Tiling::side + x - imageRect.x];
            const int level = value / 257;
            value = static_cast<std::uint16_t>(
                257 * std::lround(static_cast<float>(level) * ramp(distance, static_cast<float>(mole.radius),
                                                                   static_cast<float>(reach))));
        }
    }
}

Mask maskOf(const std::vector<SkinMap>& maps, const std::vector<SkinMark>& moles, Size size)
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
            for (std::size_t mole = 0; tiles[index] && mole < moles.size(); ++mole)
                spare(moles[mole], imageRect, *tiles[index]);
        });
    });
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        if (tiles[index])
            mask.setTile(index, tiles[index]);
    }
    return mask;
}

} // namespace

std::optional<Skin> findSkin(const Source& source, const std::stop_token& stop)
{
    const std::vector<Face> faces = findFaces(source, stop);
    std::vector<SkinMap> maps(faces.size());
    std::vector<std::vector<SkinMark>> marks(faces.size());
    parallelFor(static_cast<int>(faces.size()), [&](int index, int) {
        if (stop.stop_requested())
            return;
        maps[index] = mapSkin(source, faces, index);
        marks[index] = findMarks(source, faces[index], maps[index]);
    });
    if (stop.stop_requested())
        return std::nullopt;

    Skin skin;
    std::vector<SkinMark> moles;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const Position middle = faces[index].toPicture({-0.4 * faces[index].turn, 0.5});
        const PlacedFace exact{{static_cast<int>(middle.real()), static_cast<int>(middle.imag())},
                               maps[index].scale};
        skin.faces.push_back({exact.centre, meanScaleOf({exact})});
        for (const SkinMark& mark : marks[index]) {
            if (const Spot spot = spotOf(mark); mark.level == 0) {
                moles.push_back(mark);
            } else if (source.pixels.bounds().contains({spot.x, spot.y, 1, 1})) {
                fillHoleAt(maps[index], mark);
                skin.blemishes.push_back(spot);
            }
        }
    }
    std::ranges::stable_sort(skin.blemishes, {}, &Spot::level);
    skin.mask = maskOf(maps, moles, source.pixels.size);
    if (!faces.empty())
        skin.scale = meanScaleOf(skin.faces);
    return skin;
}

} // namespace satin::skin
