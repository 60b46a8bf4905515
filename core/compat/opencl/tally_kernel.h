#pragma once

#include "opencl/device_tally.h"
#include "opencl/tuning.h"
