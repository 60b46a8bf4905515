#pragma once

// Khronos's C++ bindings, held to OpenCL 1.2, and the check of the statuses that they return.

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#include <CL/opencl.hpp>

#include "base/message.h"

namespace satin::opencl {

/// Such as `CL_INVALID_PLATFORM (the platform is not valid)`.
Message statusMessage(cl_int status);

/// Throws a Memory or Device error unless the status is success. `failure` says what could not be done.
void check(cl_int status, const Message& failure);

/// Calls `create(&status)`, passes the status and `failure` to `check`, and gives what was created.
template <typename Create>
auto checked(const Message& failure, Create create)
{
    cl_int status = CL_SUCCESS;
    auto result = create(&status);
    check(status, failure);
    return result;
}

/// `object.getInfo<Name>()`, checked.
template <cl_uint Name, typename Object>
auto query(const Object& object)
{
    return checked(Message("cannot-query-driver", "could not query the driver"),
                   [&](cl_int* status) { return object.template getInfo<Name>(status); });
}

} // namespace satin::opencl
