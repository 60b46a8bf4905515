#include "opencl/kernel.h"

namespace satin::opencl {

KernelBase::KernelBase(const Program& program, const char* name, std::size_t parameterCount)
    : m_queue(program.queue), m_name(name),
      m_kernel(checked(Message("cannot-create-kernel", "could not create the kernel %1", m_name),
                       [&](cl_int* status) { return cl::Kernel(program.handle, name, status); }))
{
    if (const cl_uint found = query<CL_KERNEL_NUM_ARGS>(m_kernel); found != parameterCount) {
        throw Error(Error::Kind::Device, Message("kernel-parameter-count",
                                                 "the kernel %1 has %2 parameters, but its host code has %3",
                                                 m_name, found, parameterCount));
    }
    const cl::Device& device = m_queue.device();
    cl_ulong localBytes = 0;
    check(m_kernel.getWorkGroupInfo(device, CL_KERNEL_WORK_GROUP_SIZE, &m_largestGroup),
          Message("cannot-query-kernel", "could not query a kernel"));
    check(m_kernel.getWorkGroupInfo(device, CL_KERNEL_LOCAL_MEM_SIZE, &localBytes),
          Message("cannot-query-kernel", "could not query a kernel"));
    m_largestGroup = std::min(m_largestGroup, query<CL_DEVICE_MAX_WORK_ITEM_SIZES>(device).at(0));
    if (localBytes > m_queue.info().localMemoryBytes)
        m_largestGroup = 0;
}

cl::Event KernelBase::enqueue(const Grid& grid)
{
    if (grid.items > m_largestGroup) {
        throw Error(Error::Kind::Device,
                    Message("kernel-group-too-large",
                            "the kernel %1 needs work-groups of %2, but the device allows it %3", m_name,
                            grid.items, m_largestGroup));
    }
    const cl::NDRange global(grid.groups[0] * grid.items, grid.groups[1], grid.groups[2]);
    return m_queue.enqueue(Message("cannot-run-named-kernel", "could not run the kernel %1", m_name),
                           [&](const cl::CommandQueue& queue, cl::Event* event) {
                               return queue.enqueueNDRangeKernel(m_kernel, cl::NullRange, global,
                                                                 cl::NDRange(grid.items, 1, 1), nullptr,
                                                                 event);
                           });
}

} // namespace satin::opencl
