#pragma once

#include "base/stopwatch.h"
#include "edit/operation.h"
#include "hardware/device_info.h"
#include "image/geometry.h"
#include "image/pixel_format.h"
#include "surface_blur/blur_settings.h"

#include <optional>

namespace satin {

/// Cuts a rectangle into batches that take some tens of milliseconds each, going by how long the last took.
/// A kernel that has been sent cannot be withdrawn, so a batch's length is how long cancelling takes.
class Batches {
public:
    /// No batch is thinner than `thinnest` pixels, unless the rectangle is.
    Batches(Rect rect, std::int64_t firstPixels, int thinnest);

    /// For running this operation on this device.
    static Batches forOperation(Rect rect, const DeviceInfo& device, const Operation& operation,
                                PixelFormat format);
    /// For blurring with these settings on this device.
    static Batches forBlur(Rect rect, const DeviceInfo& device, BlurSettings settings, Depth depth);

    /// The next rectangle in reading order, or nothing at the end.
    std::optional<Rect> next();

    /// Tells how long the rectangle from `next` took.
    void took(Milliseconds time);

    /// The share of the rectangle handed out so far.
    double progress() const { return static_cast<double>(m_handedOut) / static_cast<double>(m_rect.area()); }

private:
    Rect m_rect;
    std::int64_t m_pixels;
    int m_thinnest;
    Rect m_last;
    std::int64_t m_handedOut = 0;
};

} // namespace satin
