#pragma once

// The one path from source to result that the preview, the export and the command line all take.
// These functions block the calling thread, which must be the only one using the backend.

#include "backend/backend.h"
#include "base/control.h"
#include "filter/settings.h"

namespace satin {

struct RenderReport {
    /// False when cancelled: the target's rectangle is then partly written.
    bool finished = false;
    /// Wall time, without start-up and kernel builds.
    Milliseconds wall{};
    /// The part of `wall` spent in the filter's kernels.
    Milliseconds compute{};
};

/// The costly half of `render`: every pass of the blur, in the mode. Writes `rect` of `target`, which has
/// the source's size and format, and nothing outside it. The pixels do not depend on how an image is
/// divided into rectangles. Works in batches of some tens of milliseconds, and stops between two of them.
RenderReport smooth(Backend& backend, const Image& source, const Settings& settings, Rect rect, Image& target,
                    const Control& control = {});

/// The whole result: `smooth`, then `blend`. `mask` may be null.
RenderReport render(Backend& backend, const Image& source, const Settings& settings, const Image* mask,
                    Image& target, const Control& control = {});

} // namespace satin
