#pragma once

// The host's side of kernels/surface_blur/byte_layout.h, for the built-in engine and a CPU device alike.

#include "image/geometry.h"
#include "kernels/surface_blur/byte_layout.h"
#include "surface_blur/blur_plan.h"

namespace satin {

/// Absent unless the plan's taps fit bytes. Without a `method`, it takes the faster.
std::optional<kernels::ByteArguments> byteArgumentsFor(const BlurPlan& plan,
                                                       std::optional<BlurMethod> method);

/// The bytes of scratch that a tile needs beside its planes.
int byteArraysSizeFor(const kernels::ByteArguments& arguments, Size tileSize);

/// The largest tile of the level method on a CPU. Large tiles waste less on their margins.
constexpr Size largestLevelTile(int radius)
{
    return {1024, std::max(256, 6 * radius)};
}

} // namespace satin
