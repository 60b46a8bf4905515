#pragma once

#include "image/view.h"
#include "statistics/tally.h"

namespace satin::builtin {

/// Counts a view's pixels on all cores: the twin of the `tally` kernels.
Tally countPixels(const View& pixels, const TallySettings& settings);

} // namespace satin::builtin
