#include "gui/document/edit_transfer.h"

#include "gui/document/jobs.h"
#include "skin/face_layers.h"

namespace satin::gui {

namespace {

/// The layer gets those that its twin had, and keeps any of its own that `isKept`.
template <typename Predicate>
void takeSpots(Layer& layer, const Layer& twin, const Predicate& isKept)
{
    auto* heal = std::get_if<Heal>(&layer.operation);
    if (heal == nullptr)
        return;
    const auto* old = std::get_if<Heal>(&twin.operation);
    const std::vector<Spot> own =
        std::exchange(heal->spots, old != nullptr ? old->spots : std::vector<Spot>());
    for (const Spot& spot : own) {
        if (isKept(spot) && heal->spots.size() < Heal::maximumSpots &&
            std::ranges::count(heal->spots, spot) == 0)
            heal->spots.push_back(spot);
    }
}

bool holdsHandiwork(const Layer& layer)
{
    const auto* heal = std::get_if<Heal>(&layer.operation);
    return layer.mask.exists() || (heal != nullptr && std::ranges::count(heal->spots, 0, &Spot::level) > 0);
}

} // namespace

ChangedEdit pasted(const Edit& copied, Size copiedSize, const Edit& old, Size size, bool withMasks)
{
    ChangedEdit result;
    const bool keepsFaces = withMasks && copiedSize == size;
    std::vector<Layer> unmatched = withFacesJoined(old).layers;
    for (Layer& layer : result.edit.emplace(keepsFaces ? copied : withFacesJoined(copied)).layers) {
        Layer twin;
        const auto found = std::ranges::find_if(unmatched, [&layer](const Layer& other) {
            return other.operation.index() == layer.operation.index() && other.name == layer.name;
        });
        if (found != unmatched.end()) {
            twin = std::move(*found);
            unmatched.erase(found);
        }
        layer.flatArea = twin.flatArea;
        if (keepsFaces && (layer.mask.exists() || layer.faces))
            continue;
        takeSpots(layer, twin, [&](const Spot& spot) { return spot.level == 0 && copiedSize == size; });
        layer.faces = twin.faces;
        if (layer.selects != AutoMask::None) {
            // Without a mask of its own here, the layer waits for this picture's to be found.
            layer.mask = twin.mask;
            if (twin.mask.exists() && layer.face && twin.face) {
                layer.operation = rescaled(layer.operation, *layer.face, *twin.face);
                layer.face = twin.face;
            }
        } else if (twin.mask.exists()) {
            layer.mask = twin.mask;
        } else if (layer.mask.exists()) {
            layer.mask = Mask(size, Mask::black);
            result.awaitsPainting = true;
        }
    }
    result.edit->marks = old.marks;
    if (!keepsFaces)
        result.edit = withFacesSplitBySize(*result.edit);
    result.dropsMask = std::ranges::any_of(unmatched, holdsHandiwork);
    return result;
}

std::pair<Edit, std::size_t> withPreset(Edit edit, const Edit& preset, std::optional<std::size_t> selected)
{
    const bool isForSelected =
        preset.layers.size() == 1 && selected && !belongsToJob(edit, *selected) &&
        edit.layers[*selected].operation.index() == preset.layers.front().operation.index();
    const bool isOfFaces =
        std::ranges::any_of(preset.layers, [](const Layer& layer) { return layer.face.has_value(); });
    if (isOfFaces && !isForSelected)
        edit = withFacesJoined(std::move(edit));
    std::vector<Layer>& layers = edit.layers;
    std::size_t first = Edit::maximumLayers;
    // A layer is looked for after the last one that was placed, so their order stays the preset's.
    const auto isTwin = [](const Layer& one, const Layer& other) {
        return one.operation.index() == other.operation.index() && one.name == other.name;
    };
    std::size_t start = 0;
    for (auto wanted = preset.layers.begin(); wanted != preset.layers.end(); ++wanted) {
        const Layer& layer = *wanted;
        const auto placeOfAny = [&](auto end) -> std::size_t {
            return std::find_first_of(layers.begin() + static_cast<std::ptrdiff_t>(start), layers.end(),
                                      wanted, end, isTwin) -
                   layers.begin();
        };
        std::size_t place = isForSelected ? *selected : placeOfAny(wanted + 1);
        if (place == layers.size()) {
            place =
                std::holds_alternative<Denoise>(layer.operation) ? start : placeOfAny(preset.layers.end());
            layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(place), layer);
        } else {
            const Layer old = std::exchange(layers[place], layer);
            layers[place].name = layer.name.empty() ? old.name : layer.name;
            takeSpots(layers[place], old, [&](const Spot&) { return !old.faces; });
            layers[place].faces = old.faces ? old.faces : layer.faces;
            if (old.mask.exists() || layer.selects == AutoMask::None) {
                layers[place].mask = old.mask;
                layers[place].selects = old.selects;
            }
        }
        // A portrait's controls and mask are not its Heal's.
        if (!std::holds_alternative<Heal>(layer.operation) || wanted + 1 == preset.layers.end())
            first = std::min(first, place);
        start = place + 1;
    }
    checkLayerCount(layers.size());
    // Another layer may need the precision that these do not.
    edit.precision =
        layers.size() == preset.layers.size() ? preset.precision : std::max(edit.precision, preset.precision);
    edit.border = std::max(edit.border, preset.border);
    return {isOfFaces ? withFacesSplitBySize(std::move(edit)) : std::move(edit), first};
}

Edit withoutMaskedLayers(Edit edit)
{
    std::erase_if(edit.layers,
                  [](const Layer& layer) { return layer.mask.exists() && layer.selects == AutoMask::None; });
    return forAnyPicture(std::move(edit));
}

} // namespace satin::gui
