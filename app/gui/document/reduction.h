#pragma once

// Making pictures smaller by halves, for pyramids and drafts. Any thread may call.

#include "image/view.h"

namespace satin::gui {

/// Writes `smallRect` of `small`, each pixel the mean of four of `large`.
void halve(const View& large, Rect smallRect, const MutableView& small);

/// Writes what a pyramid of `pixels` would hold at a `mip` above 0, without keeping the mips between.
void reducePixels(const View& pixels, int mip, const MutableView& target);

} // namespace satin::gui
