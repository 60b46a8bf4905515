#pragma once

// The step of Denoise that evens out row noise, on the host: what both its forms need, and the built-in one.

#include "denoise/denoise.h"
#include "kernels/denoise/lines.h"

namespace satin::denoise {

/// A pixel's own strip, those that vote with it, and one more that they are checked against.
inline constexpr Footprint lineFootprint{(kernels::VOTING_STRIPS + 2) * kernels::STRIP_PIXELS,
                                         kernels::STRIP_PIXELS};

struct LinePlan {
    LinePlan(const Denoise& step, Rect rect, Size picture);

    /// How many strips a pass has, across and down.
    Size sizeOf(int pass) const;

    kernels::Lines lines{};
    /// In ints.
    std::size_t scratchSize = 0;
};

void evenLines(const Denoise& step, const HostTask& task);

} // namespace satin::denoise
