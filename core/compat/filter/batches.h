#pragma once

#include "backend/batches.h"
#include "backend/device_info.h"
#include "base/stopwatch.h"
#include "filter/blur_settings.h"
#include "image/geometry.h"
#include "image/pixel_format.h"
