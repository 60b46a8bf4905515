#pragma once

#include "filter/blur_plan.h"
#include "opencl/kernel_tuning.h"
#include "opencl/program_cache.h"
