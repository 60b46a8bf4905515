#pragma once

#include "builtin/plane.h"
#include "surface_blur/builtin/level_sums.h"
