#pragma once

#include "skin/faces/face.h"
#include "skin/faces/face_detector.h"

#include <optional>

namespace satin::skin {

/// Whether one eye hides the other.
bool isProfile(const Detection& detection);
/// A usual head, fitted to the detector's points. Nothing unless a second look, and the person model, agree.
std::optional<Face> profileAt(const Source& source, const Detection& detection);

} // namespace satin::skin
