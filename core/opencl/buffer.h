#pragma once

#include "base/error.h"
#include "opencl/device_value.h"
#include "opencl/queue.h"

#include <optional>
#include <span>

namespace satin::opencl {

/// Device memory that knows its element type and, through its queue, its device, context and platform.
/// Copies share the memory.
template <DeviceValue Element>
class Buffer {
public:
    Buffer(Queue queue, std::size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE, Element* host = nullptr)
        : m_queue(std::move(queue)), m_count(count),
          m_handle(
              checked(Message("cannot-allocate-buffer", "could not allocate a buffer"), [&](cl_int* status) {
                  return cl::Buffer(m_queue.context(), flags, bytes(), host, status);
              }))
    {
    }

    /// Shares a buffer that another program made in the queue's context.
    static Buffer adopt(const Queue& queue, cl_mem memory)
    {
        cl::Buffer handle(memory, /*retainObject=*/true);
        if (query<CL_MEM_CONTEXT>(handle)() != queue.context()())
            throw Error(
                Error::Kind::Usage,
                Message("buffer-foreign", "the buffer to adopt is of another context than the queue"));
        const std::size_t count = query<CL_MEM_SIZE>(handle) / sizeof(Element);
        return Buffer(queue, std::move(handle), count);
    }

    const cl::Buffer& handle() const { return m_handle; }
    const Queue& queue() const { return m_queue; }
    std::size_t size() const { return m_count; }
    std::size_t bytes() const { return m_count * sizeof(Element); }

    /// Blocks until `elements` are at the buffer's start.
    void write(std::span<const Element> elements) const
    {
        m_queue.enqueue(Message("cannot-write-buffer", "could not write a buffer"),
                        [&](const cl::CommandQueue& queue, cl::Event* event) {
                            return queue.enqueueWriteBuffer(m_handle, CL_TRUE, 0, elements.size_bytes(),
                                                            elements.data(), nullptr, event);
                        });
    }

    /// Blocks until `elements` are filled from the buffer's start.
    void read(std::span<Element> elements) const
    {
        m_queue.enqueue(Message("cannot-read-buffer", "could not read a buffer"),
                        [&](const cl::CommandQueue& queue, cl::Event* event) {
                            return queue.enqueueReadBuffer(m_handle, CL_TRUE, 0, elements.size_bytes(),
                                                           elements.data(), nullptr, event);
                        });
    }

    /// Enqueues setting the first `count` elements.
    cl::Event fill(Element value, std::size_t count) const
    {
        return m_queue.enqueue(Message("cannot-fill-buffer", "could not fill a buffer"),
                               [&](const cl::CommandQueue& queue, cl::Event* event) {
                                   return queue.enqueueFillBuffer(m_handle, value, 0, count * sizeof(Element),
                                                                  nullptr, event);
                               });
    }

private:
    Buffer(Queue queue, cl::Buffer handle, std::size_t count)
        : m_queue(std::move(queue)), m_count(count), m_handle(std::move(handle))
    {
    }

    Queue m_queue;
    std::size_t m_count;
    cl::Buffer m_handle;
};

/// A buffer that is kept between uses and only ever grows, because fresh device memory is slow to touch.
template <DeviceValue Element>
class ScratchBuffer {
public:
    /// At least `count` elements, with any contents.
    const Buffer<Element>& reserve(const Queue& queue, std::size_t count)
    {
        if (!m_buffer || m_buffer->size() < count) {
            m_buffer.reset();
            m_buffer.emplace(queue, count);
        }
        return *m_buffer;
    }

private:
    std::optional<Buffer<Element>> m_buffer;
};

/// A buffer of values that seldom change. Writing one waits for the queue, so that is done only when they
/// have.
template <DeviceValue Element>
class TableBuffer {
public:
    const Buffer<Element>& holding(const Queue& queue, const std::vector<Element>& values)
    {
        const Buffer<Element>& buffer = m_buffer.reserve(queue, values.size());
        if (values != m_values) {
            m_values.clear();
            buffer.write(values);
            m_values = values;
        }
        return buffer;
    }

private:
    ScratchBuffer<Element> m_buffer;
    std::vector<Element> m_values;
};

} // namespace satin::opencl
