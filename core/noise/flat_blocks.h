#pragma once

// Noise is what remains in the flattest blocks of a picture.

#include "noise/block_sample.h"

#include <limits>
#include <optional>

namespace satin {

/// What the flattest blocks hold. In a picture with no flat area, that includes texture.
struct FlatBlocks {
    std::array<NoiseProfile::Spectra, BlockSample::scales> spectra{};
    NoiseProfile::Curve curve{};
    /// The curve's mean over the picture.
    float meanGain = 1;
    /// How unlike the flatter blocks of half the size are, as a ratio of energies. Grain alone gives under 2.
    float coarseSpread = std::numeric_limits<float>::infinity();
};

/// Absent if too few blocks are of a photograph to say anything. A scale that has none gets spectra of zero.
std::optional<FlatBlocks> measureFlatBlocks(const BlockSample& sample);

} // namespace satin
