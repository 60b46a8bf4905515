#pragma once

// A picture's luminance figures: `measure`, `Statistics`, `measureWaveform`, `Area` and `psnr`.

#include "measure/area.h"
#include "measure/statistics.h"
#include "statistics/comparison.h"
