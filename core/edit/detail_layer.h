#pragma once

#include "image/image.h"

namespace satin {

/// The 16-bit image `(source - result) / 2 + 32768` for frequency separation, with the source's channels
/// and alpha. Any thread may call.
Image detailLayer(const View& source, const View& result);

} // namespace satin
