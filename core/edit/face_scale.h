#pragma once

#include "edit/operation.h"

namespace satin {

/// What suits a filter's settings to a face.
struct FaceScale {
    /// The pixels between the centres of its eyes.
    double size = 0;
    /// The standard deviation of the blotches on its cheeks, in 8-bit levels.
    double contrast = 0;

    bool operator==(const FaceScale&) const = default;
};

struct PlacedFace {
    /// Its middle, in the picture's pixels.
    Point centre;
    FaceScale scale;

    bool operator==(const PlacedFace&) const = default;
};

/// Whether `rescaled` changes the parameter.
bool followsFace(const Parameter& parameter);

/// Settings that were chosen for one face, changed to do the same to another: lengths follow its size, and
/// levels its contrast, as far as their ranges allow.
Operation rescaled(Operation operation, FaceScale from, FaceScale to);

} // namespace satin
