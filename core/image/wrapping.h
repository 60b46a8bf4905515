#pragma once

#include "image/image.h"

namespace satin {

/// A copy of `rect` of the plane that is tiled with these pixels. It may lie anywhere, and be of any size.
Image wrappedPart(const View& pixels, Rect rect);

} // namespace satin
