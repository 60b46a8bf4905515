#pragma once

// A trained network, as docs/networks.md describes it. It never changes, so any thread may read it.

#include <optional>
#include <string_view>
#include <vector>

namespace satin::network {

struct Layer {
    /// One of the kernels' kinds of convolution, or `pooling`.
    int kind = 0;
    bool isWide = false;
    /// The word of four bytes that stand for zero in its result.
    int zeroWord = 0;
    /// Tensors are numbered: the detail, a guide for each depth, and then each layer's result.
    int source = 0;
    std::optional<int> skip;
    /// Of its result.
    int planes = 0;
    int depth = 0;
    /// In `Network::weights`.
    int firstWord = 0;

    static constexpr int pooling = 4;
};

struct Network {
    /// The file is one of Satin's own, whose bounds were checked when it was written.
    explicit Network(std::string_view file);

    /// For each noise level: its scale in working units, and the 128ths of the correction that apply.
    std::vector<int> scales;
    std::vector<int> strengths;
    std::vector<int> curve;
    std::vector<Layer> probe;
    std::vector<Layer> denoiser;
    /// In the quads of kernels/network/tensor.h.
    std::vector<int> weights;
};

/// For developed pictures.
const Network& photoNetwork();
/// For the light of raw files.
const Network& mosaicNetwork();

/// The bytes of the files in resources/networks.
std::string_view photoNetworkFile();
std::string_view mosaicNetworkFile();

} // namespace satin::network
