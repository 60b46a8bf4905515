#pragma once

// The host's share of the `luma` and `chroma` modes. Brightness is Rec. 709 luminance, rounded half up.

#include "image/image.h"

namespace satin {

/// The brightness of an RGB view as a grey image, with the view's depth and alpha.
Image brightnessOf(const View& colours);

/// Writes `colours` with all three channels moved alike, so that each pixel gets its brightness from
/// `model`, a grey or RGB view. A channel that would leave the range stops at its end.
/// `target` may be `colours` itself.
void setBrightness(const View& colours, const View& model, const MutableView& target);

} // namespace satin
