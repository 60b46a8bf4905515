#pragma once

// What a layer's mask spares its operation. Any thread may call.

#include "edit/edit.h"

#include <span>

namespace satin {

/// The part of `pictureRect` beyond which all the layers' masks are black.
Rect selectedPartOf(std::span<const Layer> layers, Rect pictureRect);

/// A copy with an alpha channel, which is transparent where the mask is under half white. The pixels start at
/// `origin` in the picture.
Image hiddenOutside(const Mask& mask, const View& pixels, Point origin);
/// Takes the colours of such a copy, and the alpha of the pixels that it was made from.
void restoreChannels(const View& hidden, const View& original, const MutableView& target);

} // namespace satin
