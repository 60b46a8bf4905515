#pragma once

// What the OpenCL loader of this process offers. A broken driver can take the caller down here, which is
// why Satin's own programs call these in a worker.

#include "hardware/platform_info.h"
#include "opencl/api.h"

namespace satin::opencl {

struct Survey {
    std::vector<PlatformInfo> platforms;
    /// Every platform's devices, in the order of `platforms`.
    std::vector<cl::Device> devices;
};

/// Looks at every platform. Having none is normal, and gives an empty survey.
Survey surveyPlatforms();

/// Also says if the device lacks something that the kernels need.
DeviceInfo describe(const cl::Device& device);

} // namespace satin::opencl
