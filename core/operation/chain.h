#pragma once

#include "image/image.h"
#include "operation/footprint.h"

#include <functional>
#include <span>
#include <vector>

namespace satin {

/// One link's share of a chain's work: to write `rect` of `output` from `input`. The two images have one
/// size, and may be just a part of the chain's source.
struct Link {
    std::size_t index;
    const Image& input;
    Rect rect;
    Image& output;
    /// Where the images' first pixel lies in the chain's source.
    Point origin;
};

/// The footprint of operations that run one after another.
Footprint footprintOf(std::span<const Footprint> links);

/// What each link must write in an image of `imageSize`, for the last to write `rect`.
std::vector<Rect> outputsFor(std::span<const Footprint> links, Rect rect, Size imageSize);

/// Runs links one after another, each on the result of the one before, as the passes of an operation and the
/// layers of an edit do. Writes `rect` of `target` and nothing outside it. Earlier links cover as much more
/// as the later ones read. With no links, it copies.
///
/// `run` gives false to stop the chain, and then so does this.
bool runChain(const Image& source, Rect rect, std::span<const Footprint> links, Image& target,
              const std::function<bool(const Link&)>& run);

} // namespace satin
