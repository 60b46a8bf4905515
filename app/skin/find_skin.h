#pragma once

// Select Skin. docs/methods.md describes the method. Any thread may call.

#include "edit/face_scale.h"
#include "edit/mask.h"
#include "skin/patch.h"

#include <stop_token>

namespace satin::skin {

struct Skin {
    /// White on the skin of every face and neck.
    Mask mask;
    int faceCount = 0;
    /// A mean in which larger faces count for more. Absent if there are none.
    std::optional<FaceScale> scale;
};

/// Blocks, and uses every core. Gives nothing when stopped.
std::optional<Skin> findSkin(const Source& source, const std::stop_token& stop = {});

} // namespace satin::skin
