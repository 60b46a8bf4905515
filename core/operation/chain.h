#pragma once

#include "operation/footprint.h"
#include "operation/host_task.h"

#include <functional>
#include <span>
#include <vector>

namespace satin {

/// The footprint of operations that run one after another.
Footprint footprintOf(std::span<const Footprint> links);

/// What each link must write in an image of `imageSize`, for the last to write `rect`.
std::vector<Rect> outputsFor(std::span<const Footprint> links, Rect rect, Size imageSize);

/// Does one link's share of a chain's work, perhaps on a part of its images. Gives false to stop the chain.
using LinkRunner = std::function<bool(std::size_t link, const HostTask& share)>;

/// Runs links one after another, each on the result of the one before, as the passes of an operation and the
/// layers of an edit do. Writes nothing outside the task's rectangle. Earlier links cover as much more as the
/// later ones read. With no links, it copies. Gives false if it was stopped.
bool runChain(const HostTask& task, std::span<const Footprint> links, const LinkRunner& run);

} // namespace satin
