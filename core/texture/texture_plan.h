#pragma once

#include "kernels/texture/texture.h"
#include "texture/texture.h"

#include <vector>

namespace satin {

/// What the host's code and the kernels both need for one `Texture`.
struct TexturePlan {
    explicit TexturePlan(Texture texture);

    /// The first kept row that `rect` needs, as a row of the image.
    int firstKeptRow(Rect rect) const { return rect.y >> arguments.rowShift << arguments.rowShift; }
    int keptRowCount(Rect rect) const;

    kernels::TextureArguments arguments;
    /// From the centre outwards.
    std::vector<int> columnWeights;
    std::vector<int> rowWeights;
};

} // namespace satin
