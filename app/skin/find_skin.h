#pragma once

// Select Skin. docs/methods.md describes the method. Any thread may call.

#include "edit/face_scale.h"
#include "edit/mask.h"
#include "skin/faces/patch.h"

#include <stop_token>

namespace satin::skin {

struct Skin {
    /// White on the skin of every face and neck, but for its moles.
    Mask mask;
    std::vector<PlacedFace> faces{};
    /// A mean in which larger faces count for more. Absent if there are none.
    std::optional<FaceScale> scale;
    /// The most visible first.
    std::vector<Spot> blemishes{};
};

/// Blocks, and uses every core. Gives nothing when stopped.
std::optional<Skin> findSkin(const Source& source, const std::stop_token& stop = {});

} // namespace satin::skin
