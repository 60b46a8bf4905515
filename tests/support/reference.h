#pragma once

// The definitions of docs/definitions.md, written as plainly as possible. They share no code with the engine.

#include "image/image.h"
#include "statistics/tally.h"
#include "statistics/waveform.h"
#include "surface_blur/blur_settings.h"

namespace satin::test {

int referenceSample(const View& source, Point point, int channel, BlurSettings settings);

Image referenceBlur(const View& source, BlurSettings settings);

Tally referenceTally(const View& source, const TallySettings& settings);
Waveform referenceWaveform(const View& source, const WaveformSettings& settings);

/// `numerator / denominator` for non-negative numbers, to nearest with ties to even.
std::int64_t referenceRound(std::int64_t numerator, std::int64_t denominator);

} // namespace satin::test
