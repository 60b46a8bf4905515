#pragma once

// Edits that several parts of the window start from. Any thread may call.

#include "edit/edit.h"

namespace satin::gui {

/// The layer that is at hand in a picture that has none: the first operation, with its standard settings.
inline Layer firstLayer()
{
    return {.operation = allOperations().front()};
}

/// The layers whose masks are edited together with this one's, itself among them: those that were given one
/// face's skin, as Portrait's two are.
inline std::vector<std::size_t> layersSharingMask(const Edit& edit, std::size_t index)
{
    const auto isOfFace = [](const Layer& layer) { return layer.selects == AutoMask::Skin || layer.face; };
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < edit.layers.size(); ++place) {
        const Layer& other = edit.layers[place];
        if (place == index ||
            (isOfFace(other) && isOfFace(edit.layers[index]) && other.mask == edit.layers[index].mask))
            places.push_back(place);
    }
    return places;
}

} // namespace satin::gui
