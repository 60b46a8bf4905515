#pragma once

// Changing a picture's size. Any thread may call.

#include "image/image.h"

namespace satin {

/// The same shape with a longer side of at most `side` pixels.
Size fittedSize(Size size, int side);

/// Scales pixels through a Lanczos filter of three lobes. Colour counts by its alpha. The time follows the
/// number of pixels, whatever the factor, and the result is the same on every machine.
Image resized(const View& pixels, Size size);

} // namespace satin
