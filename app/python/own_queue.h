#pragma once

#include "base/control.h"
#include "edit/edit.h"
#include "engine/opencl_backend.h"

#include <mutex>

namespace satin::python {

/// Pixels in a buffer of the caller's. The stride and the offset are in bytes.
struct DeviceArray {
    std::uintptr_t buffer = 0;
    int height = 0;
    int width = 0;
    int channels = 0;
    int bytesPerSample = 0;
    std::size_t stride = 0;
    std::size_t offset = 0;
};

/// The engine on a queue that PyOpenCL made, in this process. Any thread may call, without the GIL.
class OwnQueue {
public:
    /// Takes the queue's `int_ptr`, and finds its device.
    explicit OwnQueue(std::uintptr_t handle);

    void use(const std::function<void(Backend&)>& work);

    /// Enqueues the edit into a new, packed `target`. Pixels come to the host only to be measured, or for a
    /// wrapped border or a precision of 16.
    void render(Edit edit, const DeviceArray& source, const DeviceArray& target, const Control& control);

private:
    opencl::DeviceImage imageOf(const DeviceArray& array) const;
    void enqueueLayers(const std::vector<Layer>& layers, const opencl::DeviceImage& source,
                       const opencl::DeviceImage& target);

    opencl::Queue m_queue;
    std::mutex m_mutex;
    opencl::OpenClBackend m_backend;
};

} // namespace satin::python
