#pragma once

#include "image/view.h"

namespace satin {

/// Row noise: a sensor reads each row with an offset of its own. In a picture that was turned, it runs down.
struct LineNoise {
    /// Of the offsets, in 8-bit levels. 0 if there are none.
    float deviation = 0;
    /// Of a strip's prominence, as kernels/denoise/lines.h has it, from all other noise.
    float stripDeviation = 0;
    bool isUpright = false;

    bool operator==(const LineNoise&) const = default;
};

/// Finds it only in lines of 256 pixels or more, and never stronger than `pixelDeviation`, the picture's
/// noise. Every machine gets the same bits. Any thread may call.
LineNoise measureLineNoise(const View& image, float pixelDeviation);

} // namespace satin
