#pragma once

#include "noise/noise_profile.h"

#include <span>

namespace satin {

/// The share of the blocks that counts as flat.
inline constexpr float flatShare = 0.2F;

/// A block, as evidence of how noise changes with brightness.
struct GainSample {
    float brightness;
    /// About 1 for a block of pure noise at a gain of 1.
    float energy;
    /// The lower, the likelier that the block holds nothing but noise.
    float roughness;
};

/// `samples` run from dark to bright, and there is at least one.
NoiseProfile::Curve fitGainCurve(std::span<const GainSample> samples, int colours);

/// The value that `share` of the values lie below. It reorders them.
float quantileOf(std::span<float> values, float share);

} // namespace satin
