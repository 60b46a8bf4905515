#pragma once

#include "filter/blur_settings.h"
#include "image/pixel_format.h"
#include "surface_blur/blur_plan.h"
