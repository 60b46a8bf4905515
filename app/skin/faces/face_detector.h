#pragma once

#include "skin/faces/patch.h"

#include <array>
#include <optional>
#include <stop_token>

namespace satin::skin {

/// What may be a face, in the picture's pixels.
struct Detection {
    Position centre;
    /// The top edge of a square around the face, which runs along the line of its eyes.
    Position edge;
    /// A logit: above zero, a face is more likely than not.
    float score = 0;
    enum Part { LeftEye, RightEye, Nose, Mouth, LeftEar, RightEar };
    std::array<Position, 6> points{};
};

/// The likeliest first, and each only once. It finds faces from about a fiftieth of the picture's longer side
/// to larger than the picture. Blocks, and uses every core.
std::vector<Detection> detectFaces(const Source& source, const std::stop_token& stop);
/// The likeliest in the middle of one square.
std::optional<Detection> detectAt(const Source& source, Position centre, Position edge);

} // namespace satin::skin
