#pragma once

#include "filter/blur_plan.h"
#include "surface_blur/level_scale.h"
