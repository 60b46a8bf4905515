#pragma once

#include "base/stopwatch.h"
#include "edit/operation.h"
#include "hardware/device_info.h"
#include "image/geometry.h"
#include "image/pixel_format.h"

#include <optional>
#include <span>

namespace satin {

/// Cuts a rectangle into slices that take some tens of milliseconds each, going by how long the last took.
/// A kernel that has been sent cannot be withdrawn, so a slice's length is how long cancelling takes.
class Slices {
public:
    /// No slice is thinner than `thinnest` pixels, unless the rectangle is.
    Slices(Rect rect, std::int64_t firstPixels, int thinnest);

    /// For running these operations, one after another, on this device.
    static Slices forOperations(Rect rect, const DeviceInfo& device, std::span<const Operation> operations,
                                PixelFormat format);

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
    Milliseconds m_timeSoFar{};
};

} // namespace satin
