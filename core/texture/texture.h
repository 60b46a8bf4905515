#pragma once

// Texture gives a smoothed picture back some of its fine detail. It follows an operation's last step, and
// unlike a step it reads the operation's input too. Any thread may call.

#include "image/view.h"
#include "operation/footprint.h"

namespace satin {

struct Texture {
    static constexpr int smallestSizeTenths = 5;
    static constexpr int largestSizeTenths = 200;

    /// How much of the fine detail comes back, in per cent.
    int share = 0;
    /// The sigma of the blur that parts fine detail from the rest, in tenths of a pixel.
    int sizeTenths = 20;

    /// What it reads of the input and of the smoothed picture alike.
    Footprint footprint() const;
};

/// Writes `rect` of `target` on the host. The views have one size and format, and start on the footprint's
/// grid.
void applyTexture(Texture texture, const View& input, const View& smoothed, Rect rect,
                  const MutableView& target);

} // namespace satin
