#pragma once

// Edits that several parts of the window start from. Any thread may call.

#include "edit/edit.h"

namespace satin::gui {

/// What a new picture starts with: one layer of the first operation, with its standard settings.
inline Edit standardEdit()
{
    return {{Layer{.operation = allOperations().front()}}};
}

/// The part of an edit that suits any picture: no masks, and no flat areas.
inline Edit withoutMasks(Edit edit)
{
    for (Layer& layer : edit.layers) {
        layer.mask = {};
        layer.flatArea.reset();
    }
    return edit;
}

} // namespace satin::gui
