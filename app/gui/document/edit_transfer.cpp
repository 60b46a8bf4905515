#include "gui/document/edit_transfer.h"

#include "gui/base/edits.h"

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

Edit withoutMaskedLayers(Edit edit)
{
    std::erase_if(edit.layers, [](const Layer& layer) { return layer.mask.exists() && !layer.selectsSkin; });
    return withoutMasks(std::move(edit));
}

} // namespace satin::gui
