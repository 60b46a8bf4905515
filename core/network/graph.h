#pragma once

// The tensors of a network and of the steps around it, and what each is made from. Any thread may call.

#include "image/geometry.h"
#include "network/network.h"

namespace satin::network {

/// The side of a place of the last depth, in pixels.
inline constexpr int cell = 16;

struct Node {
    struct Input {
        int node = 0;
        /// How much further it is read, in this node's own places.
        Size margin{};
    };

    /// A step's kind. With neither this nor a layer, it is the picture's colours.
    std::optional<int> step{};
    const Layer* layer = nullptr;
    /// The places' width and height in pixels, as powers of two.
    Size doublings{};
    int planes = 0;
    std::vector<Input> inputs{};
    /// `Step::number`.
    int number = 0;
    /// The word that must lie all round the picture's places, for those that read beyond them.
    std::optional<int> borderWord{};
};

/// What a graph starts from, and what it ends in.
enum class Course {
    /// The probe alone.
    ToMap,
    ToCorrection,
    /// Without the probe.
    FromGivenMap,
};

/// What the picture's places hold.
enum class Feed { Colours, Mosaic };

/// Each comes after its inputs. The first is the picture's colours, and the last is the result.
std::vector<Node> graphOf(const Network& network, Course course, Feed feed);

} // namespace satin::network
