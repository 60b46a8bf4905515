#pragma once

// The host's side of kernels/surface_blur/cpu, for the built-in engine and an OpenCL device alike. Any
// thread.

#include "image/tile_grid.h"
#include "kernels/surface_blur/cpu/layout.h"
#include "surface_blur/blur_plan.h"

namespace satin {

/// What tests and benchmarks can force at 8 bits, where every form gives the same bytes.
struct CpuChoice {
    std::optional<BlurMethod> method;
    /// Take the forms that are made for small 8-bit taps, where they fit.
    bool narrow = true;
};

/// The fastest form for a plan, with its arguments.
kernels::CpuBlur cpuBlurFor(const BlurPlan& plan, CpuChoice choice);

/// How to cut a rectangle for so many cores.
TileGrid tilesFor(const kernels::CpuBlur& blur, Rect rect, int cores);

kernels::TileLayout layoutFor(const kernels::CpuBlur& blur, PixelFormat format, Size tileSize);

} // namespace satin
