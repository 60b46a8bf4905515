#pragma once

#include "image/view.h"
#include "noise/noise_profile.h"

#include <vector>

namespace satin {

/// An 8 x 8 block of a picture, at some scale.
struct SampledBlock {
    enum class Content {
        Photograph,
        /// Clipped, in a border of one colour, or drawn: it shows no noise, whatever the rest has.
        Noiseless,
        /// Outside the picture, or partly transparent.
        Missing,
    };

    /// Leaves all unset, so that the megabytes of a sample are first touched by the threads that fill them.
    SampledBlock() {}

    /// The squares of its DCT's coefficients, for the channels that the picture has. Set only for a
    /// `Photograph`.
    NoiseProfile::Spectra energies;
    /// The mean of its first channel.
    float brightness;
    Content content;
};

/// Blocks from square patches that are spread evenly over a picture.
struct BlockSample {
    static constexpr int patchSide = 64;
    /// The full size and half of it. Smaller scales show too little of a picture's noise beside its content.
    static constexpr int scales = 2;

    /// How many blocks lie along a patch's side.
    static constexpr int blocksAcross(int scale) { return (patchSide >> scale) / NoiseProfile::blockSide; }

    int colours = 1;
    /// Of each patch, in the picture.
    std::vector<Point> centres;
    /// By scale, patch, row and column.
    std::array<std::vector<SampledBlock>, scales> blocks;
};

/// Reads half a million pixels at most, on every core.
BlockSample sampleBlocks(const View& image);

/// Counts as noiseless the blocks that hold no more than rounding, as a drawn gradient's do, and those beside
/// them. Gives how many of the first kind there were.
int markSmoothBlocks(BlockSample& sample);

} // namespace satin
