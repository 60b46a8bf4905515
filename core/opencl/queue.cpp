#include "opencl/queue.h"

#include "base/error.h"
#include "opencl/platforms.h"

namespace satin::opencl {
namespace {

cl::Context createContext(const cl::Device& device)
{
    // Without a named platform, some loaders refuse and others guess.
    const cl::Platform platform(query<CL_DEVICE_PLATFORM>(device));
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0};
    return checked("create a context", [&](cl_int* status) {
        return cl::Context(device, properties.data(), nullptr, nullptr, status);
    });
}

cl::CommandQueue createQueue(const cl::Context& context, const cl::Device& device)
{
    return checked("create a queue", [&](cl_int* status) {
        return cl::CommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, status);
    });
}

} // namespace

Queue::Queue(const cl::Device& device) : Queue(createQueue(createContext(device), device)) {}

Queue::Queue(const cl::CommandQueue& queue)
{
    const cl::Device device = query<CL_QUEUE_DEVICE>(queue);
    const cl_command_queue_properties properties = query<CL_QUEUE_PROPERTIES>(queue);
    m_state = std::make_shared<State>(State{queue, device, query<CL_QUEUE_CONTEXT>(queue),
                                            cl::Platform(query<CL_DEVICE_PLATFORM>(device)), describe(device),
                                            (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                                            (properties & CL_QUEUE_PROFILING_ENABLE) != 0});
}

Queue Queue::adopt(cl_command_queue queue)
{
    if (queue == nullptr)
        throw Error(Error::Kind::Usage, "the queue to adopt is null");
    return Queue(cl::CommandQueue(queue, /*retainObject=*/true));
}

Queue Queue::sibling() const
{
    return Queue(createQueue(context(), device()));
}

void Queue::checkSameDevice(const Queue& other, std::string_view what) const
{
    if (other.device()() != device()()) {
        throw Error(Error::Kind::Usage, std::string(what) + " of the device \"" + other.info().name +
                                            "\" cannot be used on the device \"" + info().name + "\"");
    }
    if (other.context()() != context()()) {
        throw Error(Error::Kind::Usage, std::string(what) +
                                            " of another context cannot be used with this queue of \"" +
                                            info().name + "\"");
    }
}

void Queue::waitFor(const cl::Event& event) const
{
    if (event() == nullptr)
        return;
    const std::vector events{event};
    check(handle().enqueueBarrierWithWaitList(&events), "order two commands");
}

void Queue::flush() const
{
    check(handle().flush(), "send commands to the device");
}

void Queue::finish() const
{
    check(handle().finish(), "wait for the device");
}

Milliseconds Interval::duration() const
{
    check(last.wait(), "run a kernel");
    cl_ulong start = 0;
    cl_ulong end = 0;
    check(first.getProfilingInfo(CL_PROFILING_COMMAND_START, &start), "read a kernel's time");
    check(last.getProfilingInfo(CL_PROFILING_COMMAND_END, &end), "read a kernel's time");
    return std::chrono::nanoseconds(end > start ? end - start : 0);
}

} // namespace satin::opencl
