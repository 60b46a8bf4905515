#include "gui/document/edit_transfer.h"

#include "gui/base/edits.h"
#include "gui/document/jobs.h"

namespace satin::gui {

ChangedEdit pasted(const Edit& copied, const Edit& old, Size size, bool withMasks)
{
    ChangedEdit result;
    std::vector<Layer> unmatched = old.layers;
    for (Layer& layer : result.edit.emplace(copied).layers) {
        Layer twin;
        const auto found = std::ranges::find_if(unmatched, [&layer](const Layer& other) {
            return other.operation.index() == layer.operation.index() && other.name == layer.name;
        });
        if (found != unmatched.end()) {
            twin = std::move(*found);
            unmatched.erase(found);
        }
        layer.flatArea = twin.flatArea;
        if (withMasks && layer.mask.tiling().imageSize() == size)
            continue;
        if (layer.selectsSkin) {
            // Without a mask of its own here, the layer waits for this picture's skin to be found.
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
    result.dropsMask = std::ranges::any_of(unmatched, [](const Layer& layer) { return layer.mask.exists(); });
    return result;
}

std::pair<Edit, std::size_t> withPreset(Edit edit, const Edit& preset, std::optional<std::size_t> selected)
{
    const bool isForSelected =
        preset.layers.size() == 1 && selected && !belongsToJob(edit, *selected) &&
        edit.layers[*selected].operation.index() == preset.layers.front().operation.index();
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
            if (old.mask.exists() || !layer.selectsSkin) {
                layers[place].mask = old.mask;
                layers[place].selectsSkin = old.selectsSkin;
            }
        }
        first = std::min(first, place);
        start = place + 1;
    }
    checkLayerCount(layers.size());
    // Another layer may need the precision that these do not.
    edit.precision =
        layers.size() == preset.layers.size() ? preset.precision : std::max(edit.precision, preset.precision);
    edit.border = std::max(edit.border, preset.border);
    return {std::move(edit), first};
}

Edit withoutMaskedLayers(Edit edit)
{
    std::erase_if(edit.layers, [](const Layer& layer) { return layer.mask.exists() && !layer.selectsSkin; });
    return withoutMasks(std::move(edit));
}

} // namespace satin::gui
