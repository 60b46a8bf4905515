#pragma once

#include "image/view.h"

namespace satin {

/// How high the steps between a picture's bands of one level are, in 8-bit levels. It is one
/// at least, and where there are no bands. Reads about a million pixels.
int bandHeightOf(const View& image);

} // namespace satin
