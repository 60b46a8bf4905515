#pragma once

#include "image/view.h"

namespace satin {

/// The threshold, in tenths, that best removes noise at this radius and keeps the image's detail. `noise` is
/// its standard deviation, in 8-bit levels. Takes some tens of milliseconds; any thread.
int suggestThreshold(const View& image, int radius, double noise);

} // namespace satin
