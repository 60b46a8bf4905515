#pragma once

#include "opencl/buffer.h"

#include <algorithm>
#include <array>

namespace satin::opencl {

/// A built program, and the queue that its kernels run on.
struct Program {
    Queue queue;
    cl::Program handle;
};

/// A launch of `groups` work-groups in each dimension, with `items` work-items in a row in each.
struct Grid {
    std::array<std::size_t, 3> groups{1, 1, 1};
    std::size_t items = 1;
};

/// The part of `Kernel` that does not depend on its parameters.
class KernelBase {
public:
    /// The most work-items that this kernel may have in a group on this device; 0 if it cannot run at all.
    std::size_t largestGroup() const { return m_largestGroup; }
    /// As many as `wanted`, or else as the kernel and `limit` allow, and at least one.
    std::size_t groupSize(std::size_t wanted, std::size_t limit) const
    {
        return std::clamp<std::size_t>(std::min(m_largestGroup, limit), 1, wanted);
    }

protected:
    KernelBase(const Program& program, const char* name, std::size_t parameterCount);

    template <DeviceValue Value>
    void setArgument(cl_uint index, const Value& value)
    {
        check(m_kernel.setArg(index, sizeof value, &value),
              Message("cannot-set-argument", "could not set a kernel's argument"));
    }

    template <DeviceValue Element>
    void setArgument(cl_uint index, const Buffer<Element>& buffer)
    {
        m_queue.checkSameDevice(buffer.queue(), Message("noun-buffer", "a buffer"));
        check(m_kernel.setArg(index, buffer.handle()),
              Message("cannot-set-argument", "could not set a kernel's argument"));
    }

    /// Every launch goes through here, and is checked against the kernel's limits.
    cl::Event enqueue(const Grid& grid);

private:
    Queue m_queue;
    std::string m_name;
    cl::Kernel m_kernel;
    std::size_t m_largestGroup;
};

/// A kernel with typed parameters, each a `DeviceValue` or a `Buffer`. For one thread at a time.
template <typename... Parameters>
class Kernel : public KernelBase {
public:
    Kernel(const Program& program, const char* name) : KernelBase(program, name, sizeof...(Parameters)) {}

    cl::Event launch(const Grid& grid, const Parameters&... arguments)
    {
        cl_uint index = 0;
        (setArgument(index++, arguments), ...);
        return enqueue(grid);
    }
};

} // namespace satin::opencl
