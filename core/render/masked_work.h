#pragma once

// What a layer's mask spares its operation. Any thread may call.

#include "edit/edit.h"

#include <span>

namespace satin {

/// Parts of `pictureRect`, which do not overlap, outside of which all the layers' masks are black. They are
/// cut only where that saves more than `overhead` pixels, beside the margin that each part reads.
std::vector<Rect> selectedPartsOf(std::span<const Layer> layers, Rect pictureRect, int margin,
                                  std::int64_t overhead);

/// A copy with an alpha channel, which is transparent where the mask is under half white. The pixels start at
/// `origin` in the picture.
Image hiddenOutside(const Mask& mask, const View& pixels, Point origin);
/// Takes the colours of such a copy, and the alpha of the pixels that it was made from.
void restoreChannels(const View& hidden, const View& original, const MutableView& target);

} // namespace satin
