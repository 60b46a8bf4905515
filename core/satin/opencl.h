#pragma once

// The engine on a program's own OpenCL queue: `Queue`, `Buffer`, `DeviceImage`, `Engine` and `OpenClBackend`.
// It needs the target Satin::OpenCL or Satin::Shared.

#include "engine/opencl_backend.h"
