#pragma once

#include "opencl/transfers.h"

namespace satin::opencl {

/// No transfers at all: the kernels of a CPU device read and write the host's images where they are.
class InPlaceTransfers final : public Transfers {
public:
    InPlaceTransfers(Queue queue, std::size_t largestBufferBytes)
        : m_queue(std::move(queue)), m_largestBufferBytes(largestBufferBytes)
    {
    }

    /// Whether the driver really uses host memory at any address. One that keeps a copy would write stale
    /// bytes back between the rows of a piece.
    static bool worksOn(const Queue& queue);

    std::optional<Size> pieceSize(const View& image, Rect rect, int margin) const override;
    DeviceImage provide(const Image& image, Rect rect) override;
    DeviceImage reserve(const MutableView& pixels) override;
    void collect(const cl::Event& written) override;
    void finish() override { m_queue.finish(); }

private:
    DeviceImage wrap(const View& pixels, cl_mem_flags access) const;

    Queue m_queue;
    std::size_t m_largestBufferBytes;
    std::optional<Buffer<cl_uchar>> m_reserved;
};

} // namespace satin::opencl
