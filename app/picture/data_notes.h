#pragma once

// What a person should know of a picture that holds measurements. Any thread may call.

#include "picture/picture.h"

namespace satin {

/// Whether it holds measurements rather than a photograph: it has no colour profile, and it is FITS, ImageJ's
/// or OME's, has numbers that are no plain levels, is 16-bit grey, or is dark data.
bool isMeasuredData(const Picture& picture);

/// Whether it has 16 bits and no profile, and uses under a quarter of its range, as the data of a 12-bit
/// sensor does. It then looks flat or black unless it is stretched.
bool isDarkData(const Picture& picture);

/// Maps pixels to a stated range, unless they are a map of numbers already. Then adds notes on the range, the
/// samples outside that, and channels that are not filtered.
void settleRange(Picture& picture);

} // namespace satin
