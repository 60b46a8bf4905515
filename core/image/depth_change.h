#pragma once

// Between 8 and 16 bits, by "Precision" in docs/definitions.md. Both views have one size and the same
// channels. These share the rows among the cores.

#include "image/view.h"

namespace satin {

/// Multiplies 8-bit samples by 257.
void widenPixels(const View& eightBits, const MutableView& sixteenBits);

/// Rounds 16-bit samples up or down by a pattern, so that an area keeps its mean. A widened sample comes back
/// as it was. The views start at `origin` in the picture.
void ditherPixels(const View& sixteenBits, Point origin, const MutableView& eightBits);

} // namespace satin
