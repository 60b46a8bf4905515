#pragma once

#include "heal/spot_index.h"

namespace satin::heal {

/// The way from a spot to the nearby place that looks most like its surroundings, and has no mark of its own.
/// It is the same on every machine. Any thread may call.
Point sourceFor(const Spot& spot, const SpotIndex& spots, const View& picture);

} // namespace satin::heal
