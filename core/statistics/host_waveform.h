#pragma once

#include "image/view.h"
#include "statistics/waveform.h"

namespace satin {

/// Counts a view's pixels on all cores: the twin of the `waveform` kernels.
Waveform countWaveform(const View& pixels, const WaveformSettings& settings);

} // namespace satin
