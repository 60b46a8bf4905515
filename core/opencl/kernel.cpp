#include "opencl/kernel.h"

namespace satin::opencl {

KernelBase::KernelBase(const Program& program, const char* name, std::size_t parameterCount)
    : m_queue(program.queue), m_name(name),
      m_kernel(checked("create the kernel " + m_name,
                       [&](cl_int* status) { return cl::Kernel(program.handle, name, status); }))
{
    if (const cl_uint found = query<CL_KERNEL_NUM_ARGS>(m_kernel); found != parameterCount) {
        throw Error(Error::Kind::Device, "the kernel " + m_name + " has " + std::to_string(found) +
                                             " parameters, but its host code has " +
                                             std::to_string(parameterCount));
    }
    const cl::Device& device = m_queue.device();
    cl_ulong localBytes = 0;
    check(m_kernel.getWorkGroupInfo(device, CL_KERNEL_WORK_GROUP_SIZE, &m_largestGroup), "query a kernel");
    check(m_kernel.getWorkGroupInfo(device, CL_KERNEL_LOCAL_MEM_SIZE, &localBytes), "query a kernel");
    m_largestGroup = std::min(m_largestGroup, query<CL_DEVICE_MAX_WORK_ITEM_SIZES>(device).at(0));
    if (localBytes > m_queue.info().localMemoryBytes)
        m_largestGroup = 0;
}

cl::Event KernelBase::enqueue(const Grid& grid)
{
    if (grid.items > m_largestGroup) {
        throw Error(Error::Kind::Device, "the kernel " + m_name + " needs work-groups of " +
                                             std::to_string(grid.items) + ", but the device allows it " +
                                             std::to_string(m_largestGroup));
    }
    const cl::NDRange global(grid.groups[0] * grid.items, grid.groups[1], grid.groups[2]);
    return m_queue.enqueue("run the kernel " + m_name, [&](const cl::CommandQueue& queue, cl::Event* event) {
        return queue.enqueueNDRangeKernel(m_kernel, cl::NullRange, global, cl::NDRange(grid.items, 1, 1),
                                          nullptr, event);
    });
}

} // namespace satin::opencl
