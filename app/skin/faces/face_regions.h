#pragma once

#include "skin/faces/face.h"
#include "skin/faces/patch.h"

namespace satin::skin {

/// Where a face's parts lie in a frame, by its outlines alone. Each plane is 1 inside and 0 outside.
class FaceRegions {
public:
    FaceRegions(const Face& face, const Frame& frame) : m_face(face), m_frame(frame) {}

    /// With the nose, which may stand out from it.
    Plane oval() const;
    /// The eyes with their lashes, the lips with what is between them, and the nostrils.
    Plane features() const;
    Plane eyes() const;
    Plane brows() const;
    Plane nose() const;
    /// The eyes' sockets, and the underside of the nose with its wings.
    Plane folds() const;
    /// Around the lips, and along the jaw.
    Plane contours() const;
    Plane cheeks() const;
    /// Between the eyes, where a veil or a medical mask does not reach.
    Plane bridge() const;
    Plane ears() const;
    /// The middle of the neck, under the chin.
    Plane throat() const;
    /// Where there may be more skin: the oval with a bald head above it, and a neck and a neckline below.
    Plane surroundings() const;

private:
    Plane filled(std::initializer_list<Outlines> groups) const;

    const Face& m_face;
    const Frame& m_frame;
};

} // namespace satin::skin
