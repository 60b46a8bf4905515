#pragma once

#include "image/view.h"
#include "opencl/buffer.h"

namespace satin::opencl {

/// Interleaved pixels in a buffer: the device's counterpart of a `View`. Copies share the pixels.
struct DeviceImage {
    Buffer<cl_uchar> buffer;
    Size size;
    PixelFormat format;
    /// Both in bytes, and multiples of a sample's size.
    std::size_t stride = 0;
    std::size_t offset = 0;

    /// Tightly packed at the start of `buffer`.
    static DeviceImage in(Buffer<cl_uchar> buffer, Size size, PixelFormat format);
    static DeviceImage allocate(const Queue& queue, Size size, PixelFormat format);

    /// These block, and are the plain way: `OpenClBackend` has a faster one for large images.
    static DeviceImage upload(const Queue& queue, const View& pixels);
    void download(const MutableView& pixels) const;

    DeviceImage cropped(Rect rect) const;

    /// Throws a Usage error unless every pixel lies inside the buffer.
    void validate() const;

    /// What `SOURCE_PARAMETERS` in kernels/common/pixels.clh takes after the buffer.
    cl_ulong sampleOffset() const { return offset / format.bytesPerSample(); }
    cl_int2 extent() const { return {{size.width, size.height}}; }
    cl_int pitch() const { return static_cast<cl_int>(stride / format.bytesPerSample()); }
};

} // namespace satin::opencl
