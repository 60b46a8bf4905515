#pragma once

#include "edit/mask.h"

namespace satin::gui {

/// The mask blurred with nearly a Gaussian, whose sigma is `radius` pixels. Edge pixels repeat. Blocks, and
/// uses every core; any thread may call.
Mask feathered(const Mask& mask, int radius);

} // namespace satin::gui
