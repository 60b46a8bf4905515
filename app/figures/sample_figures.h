#pragma once

#include "figures/picture_statistics.h"

namespace satin {

/// The figures of a region from the numbers themselves, since levels are coarser and end at the range. It
/// takes all cores. Pixels that are transparent in `pixels`, or not finite, are left out, and it gives
/// nothing if none is left. `binnedRange` should hold most values; it affects only the speed.
std::optional<Values> valuesOfSamples(const Samples& samples, const View& pixels, Rect region,
                                      Weights weights, ValueRange binnedRange);

} // namespace satin
