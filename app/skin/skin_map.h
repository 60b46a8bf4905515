#pragma once

#include "edit/face_scale.h"
#include "skin/faces/face.h"
#include "skin/faces/patch.h"

namespace satin::skin {

/// One person's skin, in an upright square around head and shoulders.
struct SkinMap {
    Frame frame;
    /// From 0 to 1, and zero at the frame's edges.
    Plane shares;
    /// Where a mark on the skin may lie: all of it, with its holes filled.
    Plane zone;
    FaceScale scale;
};

/// For one of `faces`. It spares the others, which may lie against this one's neck.
SkinMap mapSkin(const Source& source, std::span<const Face> faces, std::size_t index);

} // namespace satin::skin
