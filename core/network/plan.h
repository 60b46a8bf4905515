#pragma once

#include "kernels/network/steps.h"
#include "network/graph.h"

#include <variant>

namespace satin::network {

/// How far from a pixel its correction may read.
inline constexpr int margin = 272;

/// How to run a graph for one rectangle of a picture, in the built-in engine or on a device. Each tensor
/// covers just what the later ones read, and gives up its memory after the last of those. Any thread may
/// call.
struct Plan {
    /// `rect` is in pixels. Where the result is a correction, it reaches one pixel further.
    Plan(const Network& trained, Course course, Rect rect, Size picture, Feed feed = Feed::Colours);

    const Network* network;
    /// The picture's pixel at the place (0, 0) of every tensor.
    Point corner;
    /// The caller fills these places first. They may reach beyond the picture, to the end of its last cells.
    Rect loaded;
    kernels::Tensor colours{};
    std::vector<std::variant<kernels::Step, kernels::Convolution>> steps;
    kernels::Tensor result{};
    /// In words.
    std::size_t scratchSize = 0;
};

/// The size of the pieces in which to take a rectangle, for a plan to need about `scratchBytes` at most.
Size pieceSizeFor(Size size, std::size_t scratchBytes);

} // namespace satin::network
