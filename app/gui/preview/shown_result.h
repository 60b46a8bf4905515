#pragma once

#include "gui/document/photo.h"
#include "image/tiling.h"

#include <mutex>

namespace satin::gui {

/// The newest pixels there are of the result. It starts as a copy of the source, and pixels are only ever
/// replaced, so the canvas always has something to show.
///
/// The preview's thread writes under `mutex`, and may read without it. Every other thread reads under it.
struct ShownResult {
    explicit ShownResult(const Photo& source)
        : pyramid(source.pyramid.copy()), grading(source.grading), tiling(source.image().size()),
          finestMips(tiling.count())
    {
    }

    Pyramid pyramid;
    /// A raw file's, which may be older than the photo's.
    std::optional<Grading> grading;
    Tiling tiling;
    /// For each tile, the mip that was last written: above 0 for a draft. Finer mips are out of date.
    std::vector<int> finestMips;
    mutable std::mutex mutex;
};

} // namespace satin::gui
