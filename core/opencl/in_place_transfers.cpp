#include "opencl/in_place_transfers.h"

namespace satin::opencl {

bool InPlaceTransfers::worksOn(const Queue& queue)
{
    alignas(16) std::array<cl_uchar, 16> bytes{};
    const Buffer<cl_uchar> buffer(queue, 8, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, &bytes[1]);
    buffer.fill(1, 8);
    queue.finish();
    return bytes[1] == 1;
}

std::optional<Size> InPlaceTransfers::pieceSize(const View& image, Rect rect, int margin) const
{
    const auto rows =
        static_cast<int>(std::min<std::size_t>(m_largestBufferBytes / image.stride, 2 * maximumSide));
    if (rows < std::min(image.size.height, 4 * margin + 1))
        return std::nullopt;
    return Size{rect.width, rows >= image.size.height ? rect.height : rows - 2 * margin};
}

DeviceImage InPlaceTransfers::wrap(const View& pixels, cl_mem_flags access) const
{
    // The API takes no pointer to const, even for a buffer that is only read.
    auto* bytes = const_cast<cl_uchar*>(pixels.row<cl_uchar>(0));
    return {{m_queue, pixels.spanBytes(), access | CL_MEM_USE_HOST_PTR, bytes},
            pixels.size,
            pixels.format,
            pixels.stride};
}

DeviceImage InPlaceTransfers::provide(const Image& image, Rect rect)
{
    return wrap(image.view().cropped(rect), CL_MEM_READ_ONLY);
}

DeviceImage InPlaceTransfers::reserve(const MutableView& pixels)
{
    DeviceImage image = wrap(pixels.readOnly(), CL_MEM_READ_WRITE);
    m_reserved = image.buffer;
    return image;
}

void InPlaceTransfers::collect(const cl::Event& /*written*/)
{
    // Mapping is how OpenCL promises that the host sees the writes. It copies nothing here.
    const Buffer<cl_uchar> buffer = std::exchange(m_reserved, std::nullopt).value();
    void* mapped = nullptr;
    m_queue.enqueue(Message("cannot-run-kernel", "could not run a kernel"),
                    [&](const cl::CommandQueue& queue, cl::Event* event) {
                        cl_int status = CL_SUCCESS;
                        mapped = queue.enqueueMapBuffer(buffer.handle(), CL_FALSE, CL_MAP_READ, 0,
                                                        buffer.bytes(), nullptr, event, &status);
                        return status;
                    });
    m_queue.enqueue(Message("cannot-unmap-buffer", "could not unmap a buffer"),
                    [&](const cl::CommandQueue& queue, cl::Event* event) {
                        return queue.enqueueUnmapMemObject(buffer.handle(), mapped, nullptr, event);
                    });
    // The next piece's buffers overlap this one's, which is allowed only one after the other.
    m_queue.finish();
}

} // namespace satin::opencl
