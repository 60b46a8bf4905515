#pragma once

#include "skin/face_mesh.h"

namespace satin::skin {

/// Where a face's parts lie in a frame, by its landmarks alone. Each plane is 1 inside and 0 outside.
class FaceRegions {
public:
    FaceRegions(const Face& face, const Frame& frame) : m_face(face), m_frame(frame) {}

    /// From the chin to the middle of the forehead, without the ears.
    Plane oval() const;
    /// The eyes with their lashes, the lips with what is between them, and the nostrils.
    Plane features() const;
    Plane brows() const;
    Plane nose() const;
    /// Around the lips, and along the jaw.
    Plane contours() const;
    Plane cheeks() const;
    /// The middle of the neck, under the chin.
    Plane throat() const;
    /// Where there may be more skin: the oval with a bald head above it, and a neck and a neckline below.
    Plane surroundings() const;

private:
    /// The landmarks in the face's own units, from between its eyes.
    std::vector<Position> pointsOf(std::span<const int> landmarks) const;
    Plane filled(std::initializer_list<std::vector<Position>> polygons) const;

    const Face& m_face;
    const Frame& m_frame;
};

} // namespace satin::skin
