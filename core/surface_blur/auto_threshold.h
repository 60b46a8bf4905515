#pragma once

#include "image/view.h"

namespace satin {

/// The threshold, in tenths, that best removes the image's measured noise at this radius and keeps its
/// detail. It depends on the pixels and the radius alone. Takes some tens of milliseconds; any thread.
int suggestThreshold(const View& image, int radius);
/// The same for noise whose standard deviation is known, in 8-bit levels.
int suggestThreshold(const View& image, int radius, double noise);

} // namespace satin
