#pragma once

#include "opencl/blur_job.h"
#include "surface_blur/opencl/cpu_blur.h"
