#pragma once

// `convolveBand` of kernels/network/convolution.h, compiled for each set of instructions. No compiler finds
// the dot products of bytes by itself, so `vectorised` will not do.

#include "kernels/network/tensor.h"
#include "platform/processor.h"

#include <string_view>
#include <vector>

namespace satin::network {

using ConvolveBand = void(kernels::Convolution layer, int* scratch, const int* weights, int band);

/// Each but the first is defined only for its own kind of processor.
ConvolveBand convolvePlainly, convolveWithAvx2, convolveWithAvxVnni, convolveWithAvx512, convolveWithNeon;

struct Convolver {
    std::string_view name;
    platform::InstructionSet instructions;
    ConvolveBand* convolve;
    /// For kernels/network/dots.h.
    int vnniLanes = 0;
};

/// Those that this processor can run, the fastest first. All give the same bytes.
std::vector<Convolver> usableConvolvers();

} // namespace satin::network
