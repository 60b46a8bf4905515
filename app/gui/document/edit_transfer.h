#pragma once

// Taking an edit from one picture to another. A mask that was painted on one face does not suit the next, and
// a layer that loses its mask must not go on to smooth the whole picture. Any thread may call.

#include "edit/edit.h"

namespace satin::gui {

/// What a paste or a reset makes of one picture's edit.
struct ChangedEdit {
    /// Absent to make the picture unedited.
    std::optional<Edit> edit;
    /// Whether a layer got an empty mask, and so does nothing until it is painted.
    bool awaitsPainting = false;
    /// Whether a layer with a mask has gone, because no copied layer takes its place.
    bool dropsMask = false;
};

/// The layers of `copied`, for a picture of `size` whose edit was `old`. A layer of the same operation and
/// name keeps the mask and the flat area that it had there. With `withMasks`, a copied mask of that size
/// comes first. Spots that were placed by hand come along if `copiedSize` is the same, and found ones do not.
ChangedEdit pasted(const Edit& copied, Size copiedSize, const Edit& old, Size size, bool withMasks);

/// The edit with a preset's layers, and the place of the first. No layer is removed. Each of the preset's
/// goes to one of its operation and name, which keeps its mask, and a lone one rather to `selected` if that
/// has its operation. Others are added: Denoise first, and the rest last. Throws a Usage error if there is no
/// room.
std::pair<Edit, std::size_t> withPreset(Edit edit, const Edit& preset, std::optional<std::size_t> selected);

/// For a picture that nobody has looked at: without flat areas and spots, and without the layers that have a
/// mask.
Edit withoutMaskedLayers(Edit edit);

} // namespace satin::gui
