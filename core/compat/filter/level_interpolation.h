#pragma once

#include "filter/level_scale.h"
#include "surface_blur/level_interpolation.h"
