#pragma once

#include "image/image.h"
#include "surface_blur/surface_blur.h"

#include <functional>

namespace satin {

/// Blurs every channel in `rect` of `source`, into the same place in `target`.
using PlainBlur = std::function<void(const Image& source, Rect rect, Image& target)>;

/// One pass in its mode, with all but the blur itself done on the host.
void blurInMode(const SurfaceBlur& pass, const Image& source, Rect rect, Image& target,
                const PlainBlur& blur);

} // namespace satin
