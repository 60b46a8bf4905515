#pragma once

#include "skin/faces/face.h"
#include "skin/faces/face_detector.h"

#include <optional>

namespace satin::skin {

/// By MediaPipe's Face Mesh, which knows faces from the front to three-quarter view. Nothing if it sees none.
std::optional<Face> meshedFaceAt(const Source& source, const Detection& detection);

} // namespace satin::skin
