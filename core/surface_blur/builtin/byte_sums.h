#pragma once

// `sumBytes` of kernels/surface_blur/byte_levels.h, compiled for every CPU and for those with AVX2. No
// compiler finds the byte instructions by itself, so `vectorised` will not do.

#include "kernels/surface_blur/byte_layout.h"

namespace satin::builtin {

void sumBytesPlainly(kernels::ByteArguments blur, kernels::BytePlane plane, std::uint8_t* arrays);
/// Defined only on x86-64.
void sumBytesWithAvx2(kernels::ByteArguments blur, kernels::BytePlane plane, std::uint8_t* arrays);

} // namespace satin::builtin
