#include "files/stack_edit.h"

#include <algorithm>

namespace satin {
namespace {

bool maskFits(const Layer& layer, Size size)
{
    return !layer.mask.exists() || layer.mask.tiling().imageSize() == size;
}

bool flatAreaFits(const Layer& layer, Size size)
{
    return !layer.flatArea || Rect::of(size).contains(*layer.flatArea);
}

} // namespace

bool fitsSize(const Edit& edit, Size size)
{
    return std::ranges::all_of(edit.layers, [size](const Layer& layer) {
        return maskFits(layer, size) && flatAreaFits(layer, size) && spotsFit(layer, size);
    });
}

std::optional<int> pageThatFits(const Edit& edit, PictureReader& stack)
{
    if (fitsSize(edit, stack.info().size))
        return 0;
    const std::vector<Size> sizes = stack.pageSizes();
    const auto found = std::ranges::find_if(sizes, [&edit](Size size) { return fitsSize(edit, size); });
    return found == sizes.end() ? std::nullopt : std::optional(static_cast<int>(found - sizes.begin()));
}

Edit fittedToPage(Edit edit, Size page, Notes& notes)
{
    // A mask from a file was asked for on every page, so that one is refused later.
    if (std::erase_if(edit.layers, [page](const Layer& layer) {
            return !maskFits(layer, page) && layer.mask.file().empty();
        }) > 0)
        addNewKinds(notes,
                    {Message("page-without-mask",
                             "a layer with a mask was applied only to the pages of that mask's size")});
    for (Layer& layer : edit.layers) {
        if (!flatAreaFits(layer, page)) {
            layer.flatArea.reset();
            addNewKinds(
                notes,
                {Message("page-without-flat-area",
                         "on pages too small for the flat area, the noise was measured in the whole page")});
        }
    }
    return edit;
}

} // namespace satin
