#pragma once

#include "image/image.h"

namespace satin {

/// The input of a known-answer test: noise over `spread` units around mid-grey, the same on every machine.
/// It is wider than any kernel's strip, and no multiple of a vector. Any alpha channel is opaque, unless
/// `transparent`.
Image noiseCard(PixelFormat format, int spread, bool transparent);

} // namespace satin
