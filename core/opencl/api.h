#pragma once

// Khronos's C++ bindings, held to OpenCL 1.2, and the check of the statuses that they return.

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#include <CL/opencl.hpp>

#include <string>
#include <string_view>

namespace satin::opencl {

/// Such as `CL_INVALID_PLATFORM (the platform is not valid)`.
std::string describeStatus(cl_int status);

/// Throws a Memory or Device error unless the status is success. `action` completes "could not ...".
void check(cl_int status, std::string_view action);

/// Calls `create(&status)`, checks the status, and gives what was created.
template <typename Create>
auto checked(std::string_view action, Create create)
{
    cl_int status = CL_SUCCESS;
    auto result = create(&status);
    check(status, action);
    return result;
}

/// `object.getInfo<Name>()`, checked.
template <cl_uint Name, typename Object>
auto query(const Object& object)
{
    return checked("query the driver", [&](cl_int* status) { return object.template getInfo<Name>(status); });
}

} // namespace satin::opencl
