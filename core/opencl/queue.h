#pragma once

#include "base/stopwatch.h"
#include "hardware/device_info.h"
#include "opencl/api.h"

#include <memory>

namespace satin::opencl {

/// A command queue that knows its device, context and platform. Copies share the queue.
/// Commands sent through this class run in order, even on an adopted out-of-order queue.
class Queue {
public:
    /// A new context and queue on the device.
    explicit Queue(const cl::Device& device);

    /// Shares a queue that another program made, and keeps a reference of its own to it.
    static Queue adopt(cl_command_queue queue);

    /// Another queue on the same device and context, whose commands can overlap with this one's.
    Queue sibling() const;

    const cl::CommandQueue& handle() const { return m_state->queue; }
    const cl::Device& device() const { return m_state->device; }
    const cl::Context& context() const { return m_state->context; }
    const cl::Platform& platform() const { return m_state->platform; }
    const DeviceInfo& info() const { return m_state->info; }

    /// Throws a Usage error that names both devices, unless `other` has this device and context.
    /// `what` is the thing that `other` stands for, such as "a buffer".
    void checkSameDevice(const Queue& other, const Message& what) const;

    /// Sends a command: calls `command(handle, &event)`, passes its status and `failure` to `check`, and
    /// gives the event.
    template <typename Command>
    cl::Event enqueue(const Message& failure, Command command) const
    {
        if (m_state->outOfOrder)
            check(handle().enqueueBarrierWithWaitList(), failure);
        cl::Event event;
        check(command(handle(), &event), failure);
        return event;
    }

    /// Later commands wait for `event`, which may be of another queue, or null.
    void waitFor(const cl::Event& event) const;

    void flush() const;
    void finish() const;

    /// Whether the queue records the times that `Interval::duration` needs.
    bool isTimed() const { return m_state->timed; }

private:
    struct State {
        cl::CommandQueue queue;
        cl::Device device;
        cl::Context context;
        cl::Platform platform;
        DeviceInfo info;
        bool outOfOrder;
        bool timed;
    };

    explicit Queue(const cl::CommandQueue& queue);

    std::shared_ptr<const State> m_state;
};

/// A run of commands on one queue, from its first to its last.
struct Interval {
    cl::Event first;
    cl::Event last;

    /// Waits for the last command, and gives the device's own measure of the time. Needs a timed queue.
    Milliseconds duration() const;
};

} // namespace satin::opencl
