#pragma once

// The regions of faces and the like, which must move with the pixels.

#include "metadata/xmp.h"
#include "picture/turn.h"

namespace satin {

void turnRegions(Xmp& xmp, Turn turn);
/// They may state the picture's size, which is now this one.
void resizeRegions(Xmp& xmp, Size size);

} // namespace satin
