#pragma once

#include "opencl/device_image.h"

namespace satin::opencl {

/// A device buffer and a pinned host buffer of the same size, between which a driver copies at the bus's full
/// speed and while kernels run.
class StagingSlot {
public:
    /// `copyQueue` carries the copies; the device buffer belongs to `queue`.
    StagingSlot(const Queue& queue, Queue copyQueue, std::size_t bytes);
    ~StagingSlot();

    StagingSlot(const StagingSlot&) = delete;
    StagingSlot& operator=(const StagingSlot&) = delete;

    const Buffer<cl_uchar>& buffer() const { return m_device; }

    /// Packs `pixels` into the host buffer on all cores, and starts sending them once `after` is complete.
    cl::Event send(const View& pixels, const cl::Event& after);

    /// Starts fetching packed pixels that are meant for `pixels`, once `after` is complete.
    void fetch(const MutableView& pixels, const cl::Event& after);

    /// Waits for the copy that was started last, and unpacks it if it was a fetch.
    void settle();

private:
    View packed(const View& like) const;

    Queue m_copyQueue;
    Buffer<cl_uchar> m_device;
    Buffer<cl_uchar> m_pinned;
    std::byte* m_host;
    cl::Event m_copy;
    std::optional<MutableView> m_destination;
};

} // namespace satin::opencl
