#include "opencl/staging_slot.h"

#include <utility>

namespace satin::opencl {

StagingSlot::StagingSlot(const Queue& queue, Queue copyQueue, std::size_t bytes)
    : m_copyQueue(std::move(copyQueue)), m_device(queue, bytes),
      m_pinned(m_copyQueue, bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
      m_host(static_cast<std::byte*>(
          checked(Message("cannot-pin-memory", "could not pin host memory"), [&](cl_int* status) {
              return m_copyQueue.handle().enqueueMapBuffer(
                  m_pinned.handle(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, nullptr, nullptr, status);
          })))
{
}

StagingSlot::~StagingSlot()
{
    // A failure here means a lost device, which the next call on it reports.
    if (m_copyQueue.handle().enqueueUnmapMemObject(m_pinned.handle(), m_host) == CL_SUCCESS)
        m_copyQueue.handle().finish();
}

View StagingSlot::packed(const View& like) const
{
    return {m_host, like.size, like.format, like.rowBytes()};
}

cl::Event StagingSlot::send(const View& pixels, const cl::Event& after)
{
    settle();
    copyPixels(pixels, {m_host, pixels.size, pixels.format, pixels.rowBytes()});
    m_copyQueue.waitFor(after);
    m_copy = m_copyQueue.enqueue(Message("cannot-upload", "could not send pixels to the device"),
                                 [&](const cl::CommandQueue& queue, cl::Event* event) {
                                     return queue.enqueueWriteBuffer(m_device.handle(), CL_FALSE, 0,
                                                                     packed(pixels).spanBytes(), m_host,
                                                                     nullptr, event);
                                 });
    m_copyQueue.flush();
    return m_copy;
}

void StagingSlot::fetch(const MutableView& pixels, const cl::Event& after)
{
    m_copyQueue.waitFor(after);
    m_copy = m_copyQueue.enqueue(Message("cannot-download", "could not fetch pixels from the device"),
                                 [&](const cl::CommandQueue& queue, cl::Event* event) {
                                     return queue.enqueueReadBuffer(m_device.handle(), CL_FALSE, 0,
                                                                    packed(pixels.readOnly()).spanBytes(),
                                                                    m_host, nullptr, event);
                                 });
    m_copyQueue.flush();
    m_destination = pixels;
}

void StagingSlot::settle()
{
    const auto destination = std::exchange(m_destination, std::nullopt);
    if (const cl::Event copy = std::exchange(m_copy, {}); copy() != nullptr)
        check(copy.wait(), Message("cannot-copy-pixels", "could not copy pixels"));
    if (destination)
        copyPixels(packed(destination->readOnly()), *destination);
}

} // namespace satin::opencl
