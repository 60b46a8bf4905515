#pragma once

#include "edit/blend.h"
#include "kernels/blend/blend.h"

namespace satin {

/// The numbers with which both the host and the kernel blend. `maskFormat` is absent without a mask.
inline kernels::BlendArguments blendArgumentsOf(const Blend& blend, PixelFormat format,
                                                std::optional<PixelFormat> maskFormat)
{
    const int unit = format.unitsPerLevel();
    return {.amount = blend.amount,
            .white = maskFormat ? maskFormat->maximum() : 1,
            .low = blend.tones.low * unit,
            .high = blend.tones.high * unit,
            .fade = blend.tones.coversAll() ? 1 : std::max(1, blend.tones.softness * unit)};
}

} // namespace satin
