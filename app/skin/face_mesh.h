#pragma once

#include "skin/patch.h"

#include <stop_token>

namespace satin::skin {

/// A face's landmarks, in the picture's pixels. Left and right are as the picture shows them.
struct Face {
    /// Between the eyes.
    Position origin() const;
    /// Along the line of the eyes, and as long as the distance between their centres would be from the front.
    Position unit;
    /// Numbered as in MediaPipe's Face Mesh.
    std::vector<Position> landmarks;
    /// A logit: above zero, the mesh takes it for a face.
    float score = 0;
};

/// Every face that both the detector and the mesh take for one. Blocks, and uses every core.
std::vector<Face> findFaces(const Source& source, const std::stop_token& stop);

} // namespace satin::skin
