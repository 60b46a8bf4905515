#pragma once

#include "engine/engine.h"

namespace satin::test {

/// The first OpenCL device of a type, `cpu` or `gpu`. Throws if there is none: no test skips in silence.
cl::Device deviceOfType(std::string_view type);

/// A queue on the device that the tests run on: of the type in SATIN_TEST_DEVICE, or else the CPU.
const opencl::Queue& testQueue();

} // namespace satin::test
