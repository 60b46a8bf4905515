#pragma once

#include "filter/level_scale.h"
#include "opencl/device_image.h"
#include "opencl/tuning.h"
#include "surface_blur/opencl/blur_job.h"
