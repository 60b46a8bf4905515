#pragma once

#include "image/image.h"
#include "opencl/device_image.h"

namespace satin::opencl {

/// How a host image's pixels reach the kernels of one queue, and how results come back.
/// For each piece: `provide` the source, `reserve` the target, enqueue kernels, `collect`. At the end,
/// `finish`.
class Transfers {
public:
    virtual ~Transfers() = default;

    /// The size of the pieces to cut `rect` of the image into, where each piece reads `margin` pixels around
    /// itself. Absent if this way cannot take the image.
    virtual std::optional<Size> pieceSize(const View& image, Rect rect, int margin) const = 0;

    /// `rect` of the image, as the commands enqueued next will see it.
    virtual DeviceImage provide(const Image& image, Rect rect) = 0;

    /// Where kernels should write what belongs in `pixels`.
    virtual DeviceImage reserve(const MutableView& pixels) = 0;

    /// Starts bringing back the reserved pixels once `written` is complete.
    virtual void collect(const cl::Event& written) = 0;

    /// Blocks until all collected pixels are in place.
    virtual void finish() = 0;
};

} // namespace satin::opencl
