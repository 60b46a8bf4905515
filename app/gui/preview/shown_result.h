#pragma once

#include "gui/document/pyramid.h"
#include "image/tiling.h"

#include <mutex>

namespace satin::gui {

/// The newest pixels there are of the result. It starts as a copy of the source, and pixels are only ever
/// replaced, so the canvas always has something to show.
///
/// The preview's thread writes under `mutex`, and may read without it. Every other thread reads under it.
struct ShownResult {
    explicit ShownResult(const Pyramid& source)
        : pyramid(source.copy()), tiling(source.mip(0).size()), finestMips(tiling.count())
    {
    }

    Pyramid pyramid;
    Tiling tiling;
    /// For each tile, the mip that was last written: above 0 for a draft. Finer mips are out of date.
    std::vector<int> finestMips;
    mutable std::mutex mutex;
};

} // namespace satin::gui
