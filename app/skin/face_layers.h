#pragma once

// A portrait of several people may have layers for some of its faces alone: for those of another size, and
// for one that was given settings of its own. Any thread may call.

#include "edit/edit.h"

namespace satin {

/// Whether both do the same job, each for other faces of one picture.
bool areForOtherFaces(const Layer& first, const Layer& second);
bool isFor(const Layer& layer, const PlacedFace& face);
/// Of all its layers, from left to right.
std::vector<PlacedFace> facesOf(const Edit& edit);

/// What lies nearer to one of `some` than to the rest of `all`.
Mask partFor(const std::vector<PlacedFace>& some, const std::vector<PlacedFace>& all, const Mask& mask);

/// One layer for each job again: the first, which takes over the others' faces, masks and spots.
Edit withFacesJoined(Edit edit);
/// Layers whose settings follow the face are divided among faces of unlike size, as far as there is room.
Edit withFacesSplitBySize(Edit edit);
/// After the layer, and after each that shares its faces and its mask, comes a copy that has this face alone.
/// Throws a Usage error if there is no room.
Edit withFaceSplitOff(Edit edit, std::size_t layer, const PlacedFace& face);

/// Leaves only what suits any picture: no faces, masks, flat areas or spots.
Edit forAnyPicture(Edit edit);

/// A mean in which larger faces count for more. There must be one.
FaceScale meanScaleOf(const std::vector<PlacedFace>& faces);

} // namespace satin
