#pragma once

// The one path from source to result that the preview, the export and the command line all take.
//
// These functions block the calling thread, which must be the only one using the backend. They work in
// slices of some tens of milliseconds, and stop between two of them. The target has the source's size and
// format, though with a precision of 16 it may have either depth. The pixels do not depend on how a picture
// is divided into rectangles.

#include "backend/backend.h"
#include "base/control.h"
#include "edit/edit.h"

namespace satin {

struct RenderReport {
    /// False when cancelled: the target's rectangle is then partly written.
    bool finished = false;
    /// Wall time, without start-up, kernel builds and measuring.
    Milliseconds wall{};
    /// The part of `wall` spent in kernels.
    Milliseconds compute{};
};

/// The part of the source that may be read to render `rect`, for an edit that is measured.
Rect inputFor(const Edit& edit, Rect rect, Size imageSize);

/// The result of the edit. What is not measured yet is first measured on the source. For a JPEG's
/// quantisation to count, pass `edit.measuredOn(Original(source.view(), quantisation))`.
RenderReport render(Backend& backend, const Image& source, const Edit& edit, Image& target,
                    const Control& control = {});

/// The same for `rect` of the target, outside which nothing is written. To measure only once for many
/// rectangles, pass `edit.measuredOn(source.view())`.
RenderReport renderRegion(Backend& backend, const Image& source, const Edit& edit, Rect rect, Image& target,
                          const Control& control = {});

/// The same for a caller that holds only a part of the picture: at least `inputFor` the task's rectangle. The
/// edit's masks and positions are the whole picture's, and it should have been measured on that.
RenderReport renderPart(Backend& backend, const HostTask& task, Size pictureSize, const Edit& edit,
                        const Control& control = {});

/// The sum of the active layers' `Cost::typical`.
int typicalCostOf(const Edit& edit, PixelFormat source);

} // namespace satin
