#pragma once

#include <string_view>

namespace satin::opencl {

/// The text of a file in kernels/, such as `pixels.cl`. Empty if there is none of that name.
std::string_view kernelSource(std::string_view fileName);

} // namespace satin::opencl
