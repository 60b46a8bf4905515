#pragma once

#include "opencl/blur_job.h"
#include "surface_blur/opencl/gpu_blur.h"
