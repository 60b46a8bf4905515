#include "skin/face_layers.h"

#include "base/parallel.h"

#include <cmath>

namespace satin {
namespace {

using Faces = std::vector<PlacedFace>;

/// Measured in each face's own size.
const PlacedFace& nearestOf(const Faces& faces, Point point)
{
    return *std::ranges::min_element(faces, {}, [point](const PlacedFace& face) {
        const double across = point.x - face.centre.x;
        const double down = point.y - face.centre.y;
        return (across * across + down * down) / (face.scale.size * face.scale.size);
    });
}

/// Black wherever `belongs` is false.
template <typename Belongs>
Mask cut(const Mask& mask, const Belongs& belongs)
{
    const Tiling& tiling = mask.tiling();
    const auto black = std::make_shared<const Mask::Tile>();
    std::vector<std::shared_ptr<const Mask::Tile>> tiles(tiling.count());
    parallelFor(tiling.all().height, [&](int row, int) {
        tiling.forEach({0, row, tiling.all().width, 1}, [&](std::size_t index, Point place) {
            if (isBlack(*mask.tile(index)))
                return;
            const Rect rect = tiling.pixelsOf({place.x, place.y, 1, 1});
            auto tile = std::make_shared<Mask::Tile>(*mask.tile(index));
            for (int at = 0; at < std::ssize(*tile); ++at) {
                if ((*tile)[at] != Mask::black &&
                    !belongs(rect.origin() + Point{at % Tiling::side, at / Tiling::side}))
                    (*tile)[at] = Mask::black;
            }
            if (*tile != *mask.tile(index))
                tiles[index] = isBlack(*tile) ? black : tile;
        });
    });
    Mask result = mask;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        if (tiles[index])
            result.setTile(index, tiles[index]);
    }
    return result;
}

/// Makes the parts of layers. Those that shared a mask go on sharing theirs.
class Splitter {
public:
    Layer partOf(Layer layer, const Faces& wanted)
    {
        const Faces all = std::exchange(layer.faces.value(), wanted);
        const auto belongs = [&](Point point) {
            return std::ranges::count(wanted, nearestOf(all, point)) > 0;
        };
        if (auto* heal = std::get_if<Heal>(&layer.operation))
            std::erase_if(heal->spots, [&](const Spot& spot) { return !belongs(spot.centre()); });
        if (layer.face) {
            layer.operation = rescaled(layer.operation, *layer.face, meanScaleOf(wanted));
            layer.face = meanScaleOf(wanted);
        }
        if (!layer.mask.exists())
            return layer;
        const auto known = std::ranges::find_if(
            m_cuts, [&](const Cut& one) { return one.whole == layer.mask && one.faces == wanted; });
        layer.mask = known != m_cuts.end()
                         ? known->part
                         : m_cuts.emplace_back(Cut{layer.mask, wanted, cut(layer.mask, belongs)}).part;
        return layer;
    }

private:
    struct Cut {
        Mask whole;
        Faces faces;
        Mask part;
    };

    std::vector<Cut> m_cuts;
};

/// The largest first. Faces that differ by less than a third look the same under one radius.
std::vector<Faces> groupsBySize(Faces faces, std::size_t most)
{
    std::ranges::stable_sort(faces, std::greater(), [](const PlacedFace& face) { return face.scale.size; });
    std::vector<Faces> groups;
    for (const PlacedFace& face : faces) {
        if (groups.empty() ||
            (groups.size() < most && groups.back().front().scale.size > face.scale.size * 4 / 3))
            groups.emplace_back();
        groups.back().push_back(face);
    }
    return groups;
}

bool followsFaces(const Layer& layer)
{
    return layer.face && layer.faces && layer.faces->size() > 1;
}

} // namespace

Mask partFor(const Faces& some, const Faces& all, const Mask& mask)
{
    return cut(mask, [&](Point point) { return std::ranges::count(some, nearestOf(all, point)) > 0; });
}

bool isFor(const Layer& layer, const PlacedFace& face)
{
    return layer.faces && std::ranges::count(*layer.faces, face) > 0;
}

bool areForOtherFaces(const Layer& first, const Layer& second)
{
    const auto modeOf = [](const Layer& layer) {
        const auto* blur = std::get_if<SurfaceBlur>(&layer.operation);
        return std::pair(layer.operation.index(), blur != nullptr && blur->mode == Mode::Chroma);
    };
    return modeOf(first) == modeOf(second) && first.faces && second.faces && !first.faces->empty() &&
           !second.faces->empty() &&
           std::ranges::none_of(*second.faces, [&](const PlacedFace& face) { return isFor(first, face); });
}

std::vector<PlacedFace> facesOf(const Edit& edit)
{
    Faces faces;
    for (const Layer& layer : edit.layers) {
        for (const PlacedFace& face : layer.faces.value_or(Faces())) {
            if (std::ranges::count(faces, face) == 0)
                faces.push_back(face);
        }
    }
    std::ranges::sort(faces, {},
                      [](const PlacedFace& face) { return std::pair(face.centre.x, face.centre.y); });
    return faces;
}

Edit withFacesJoined(Edit edit)
{
    for (Layer& layer : std::exchange(edit.layers, {})) {
        const auto first = std::ranges::find_if(
            edit.layers, [&](const Layer& kept) { return areForOtherFaces(kept, layer); });
        if (first == edit.layers.end()) {
            edit.layers.push_back(std::move(layer));
            continue;
        }
        std::ranges::copy(layer.faces.value(), std::back_inserter(first->faces.value()));
        first->mask =
            first->mask.exists() && layer.mask.exists() ? lighterOf(first->mask, layer.mask) : first->mask;
        if (auto* heal = std::get_if<Heal>(&first->operation))
            std::ranges::copy(std::get<Heal>(layer.operation).spots, std::back_inserter(heal->spots));
    }
    return edit;
}

Edit withFacesSplitBySize(Edit edit)
{
    const auto count = static_cast<std::size_t>(std::ranges::count_if(edit.layers, followsFaces));
    if (count == 0 || edit.layers.size() >= Edit::maximumLayers)
        return edit;
    // Some room stays for the user's own.
    constexpr std::size_t mostSizes = 4;
    const std::size_t most = std::min(mostSizes, 1 + (Edit::maximumLayers - edit.layers.size()) / count);
    Splitter splitter;
    for (const Layer& layer : std::exchange(edit.layers, {})) {
        const std::vector<Faces> groups =
            followsFaces(layer) ? groupsBySize(layer.faces.value(), most) : std::vector<Faces>();
        if (groups.size() <= 1)
            edit.layers.push_back(layer);
        for (std::size_t index = 0; groups.size() > 1 && index < groups.size(); ++index)
            edit.layers.push_back(splitter.partOf(layer, groups[index]));
    }
    return edit;
}

Edit withFaceSplitOff(Edit edit, std::size_t layer, const PlacedFace& face)
{
    const Layer model = edit.layers.at(layer);
    Faces others = model.faces.value();
    std::erase(others, face);
    if (others.empty())
        return edit;
    Splitter splitter;
    for (const Layer& whole : std::exchange(edit.layers, {})) {
        if (whole.faces != model.faces || whole.mask != model.mask ||
            whole.operation.index() != model.operation.index()) {
            edit.layers.push_back(whole);
            continue;
        }
        // The others look as they did.
        Layer& rest = edit.layers.emplace_back(splitter.partOf(whole, others));
        if (whole.face) {
            rest.operation = whole.operation;
            rest.face = whole.face;
        }
        edit.layers.push_back(splitter.partOf(whole, {face}));
    }
    checkLayerCount(edit.layers.size());
    return edit;
}

Edit forAnyPicture(Edit edit)
{
    for (Layer& layer : edit.layers) {
        layer.mask = {};
        layer.flatArea.reset();
    }
    edit = withFacesJoined(std::move(edit));
    for (Layer& layer : edit.layers) {
        layer.faces.reset();
        if (auto* heal = std::get_if<Heal>(&layer.operation))
            heal->spots.clear();
    }
    edit.marks.clear();
    return edit;
}

FaceScale meanScaleOf(const std::vector<PlacedFace>& faces)
{
    FaceScale sum;
    double total = 0;
    for (const auto& [centre, scale] : faces) {
        const double area = scale.size * scale.size;
        sum.size += area * scale.size;
        sum.contrast += area * scale.contrast;
        total += area;
    }
    // Rounded, since people read these in recipes.
    return {std::round(sum.size / total), std::round(100 * sum.contrast / total) / 100};
}

} // namespace satin
