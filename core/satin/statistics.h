#pragma once

// A picture's luminance figures: `measure`, `Statistics` and `psnr`.

#include "measure/statistics.h"
#include "statistics/comparison.h"
