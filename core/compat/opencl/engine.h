#pragma once

#include "engine/engine.h"
#include "opencl/cpu_blur.h"
#include "opencl/gpu_blur.h"
#include "opencl/tally_kernel.h"
