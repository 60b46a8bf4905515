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
    return checked(Message("cannot-create-context", "could not create a context"), [&](cl_int* status) {
        return cl::Context(device, properties.data(), nullptr, nullptr, status);
    });
}

cl::CommandQueue createQueue(const cl::Context& context, const cl::Device& device)
{
    return checked(Message("cannot-create-queue", "could not create a queue"), [&](cl_int* status) {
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
        throw Error(Error::Kind::Usage, Message("queue-null", "the queue to adopt is null"));
    return Queue(cl::CommandQueue(queue, /*retainObject=*/true));
}

Queue Queue::sibling() const
{
    return Queue(createQueue(context(), device()));
}

void Queue::checkSameDevice(const Queue& other, const Message& what) const
{
    if (other.device()() != device()()) {
        throw Error(Error::Kind::Usage, Message("queue-other-device",
                                                "%1 of the device \"%2\" cannot be used on the device \"%3\"",
                                                what, other.info().name, info().name));
    }
    if (other.context()() != context()()) {
        throw Error(Error::Kind::Usage,
                    Message("queue-other-context",
                            "%1 of another context cannot be used with this queue of \"%2\"", what,
                            info().name));
    }
}

void Queue::waitFor(const cl::Event& event) const
{
    if (event() == nullptr)
        return;
    const std::vector events{event};
    check(handle().enqueueBarrierWithWaitList(&events),
          Message("cannot-order-commands", "could not order two commands"));
}

void Queue::flush() const
{
    check(handle().flush(), Message("cannot-flush", "could not send commands to the device"));
}

void Queue::finish() const
{
    check(handle().finish(), Message("cannot-finish", "could not wait for the device"));
}

Milliseconds Interval::duration() const
{
    check(last.wait(), Message("cannot-run-kernel", "could not run a kernel"));
    cl_ulong start = 0;
    cl_ulong end = 0;
    check(first.getProfilingInfo(CL_PROFILING_COMMAND_START, &start),
          Message("cannot-read-time", "could not read a kernel's time"));
    check(last.getProfilingInfo(CL_PROFILING_COMMAND_END, &end),
          Message("cannot-read-time", "could not read a kernel's time"));
    return std::chrono::nanoseconds(end > start ? end - start : 0);
}

} // namespace satin::opencl
