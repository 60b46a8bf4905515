#pragma once

// Changes of layout and depth on the way in from a file or out to one. Any thread may call.

#include "image/image.h"

namespace satin {

/// A copy in another format. Alpha that is dropped is flattened onto `background` (0 black, 1 white), colour
/// that is dropped becomes Rec. 709 brightness, and samples are rounded to nearest.
Image converted(const View& pixels, PixelFormat format, int background = 1);

/// Turns associated alpha into straight alpha, in place.
void unpremultiply(const MutableView& pixels);

/// Scales a sample from the range 0 to `from` to the range 0 to `to`, rounding to nearest.
constexpr std::uint32_t rescaled(std::uint64_t sample, std::uint64_t from, std::uint64_t to)
{
    return static_cast<std::uint32_t>((sample * to + from / 2) / from);
}

} // namespace satin
