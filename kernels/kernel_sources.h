#pragma once

#include <string_view>

namespace satin::opencl {

/// The text of a program in kernels/, such as `tally/tally_gpu.cl`, with its includes written out. There is
/// also `common/pixels.clh`, which `Tuning::recipeFor` names. Empty for any other name.
std::string_view kernelSource(std::string_view fileName);

} // namespace satin::opencl
