#pragma once

#include "opencl/api.h"

#include <bit>
#include <type_traits>

namespace satin::opencl {

/// The scalars that have one size on the host and on every device. `double` is optional in OpenCL, and
/// `bool` and pointers have no fixed size there.
template <typename Type>
concept DeviceScalar = std::is_same_v<Type, float> ||
    (std::is_integral_v<Type> && !std::is_same_v<Type, bool>);

/// A vector such as `cl_uint2` or `cl_uchar4`. OpenCL C aligns each to its own size, and so must the host.
template <typename Type>
concept DeviceVector = std::is_union_v<Type> && DeviceScalar<std::remove_extent_t<decltype(Type::s)>> &&
                           std::has_single_bit(std::extent_v<decltype(Type::s)>) &&
                           sizeof(Type) == sizeof(Type::s) &&
                       std::alignment_of_v<Type> == sizeof(Type);

/// A struct of a header that the kernels share, marked there with `SATIN_KERNEL_ARGUMENT`. Its alignment
/// rules out pointers and 64-bit members, which devices lay out in different ways.
template <typename Type>
concept DeviceStruct =
    decltype(isKernelArgument(std::type_identity<Type>{}))::value&& std::is_trivially_copyable_v<Type>&&
        std::is_standard_layout_v<Type>&& std::alignment_of_v<Type> == 4;

/// What a buffer may hold, and what a kernel may take by value.
template <typename Type>
concept DeviceValue = DeviceScalar<Type> || DeviceVector<Type> || DeviceStruct<Type>;

} // namespace satin::opencl
