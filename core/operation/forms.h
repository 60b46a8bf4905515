#pragma once

// An operation is computed in two forms that give the same bytes: portable C++, and OpenCL kernels.

#include "operation/host_task.h"

namespace satin {

/// The built-in form of the operation `Kind`. It may keep memory between calls, so it is for one thread at a
/// time, and starts as many more as it can use.
template <typename Kind>
class BuiltinForm {
public:
    virtual ~BuiltinForm() = default;

    /// Runs one step. The arguments have been checked.
    virtual void run(const Kind& step, const HostTask& task) = 0;
};

namespace opencl {

struct Tuning;

/// opencl/device_form.h defines it, since only programs that link OpenCL can use it.
template <typename Kind>
class DeviceForm;

} // namespace opencl
} // namespace satin
