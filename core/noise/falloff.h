#pragma once

// A lens gives the corners less light, and correcting that makes them noisier.

#include "noise/block_sample.h"

#include <optional>

namespace satin {

/// How the noise grows towards the corners of a picture of this size, if it clearly does. `curve` says how it
/// changes with brightness.
std::optional<NoiseProfile::Falloff> fitFalloff(const BlockSample& sample, const NoiseProfile::Curve& curve,
                                                Size size);

/// Scales every block as if the noise were the same everywhere.
void removeFalloff(BlockSample& sample, const NoiseProfile::Falloff& falloff);

} // namespace satin
