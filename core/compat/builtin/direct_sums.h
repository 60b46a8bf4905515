#pragma once

#include "builtin/plane.h"
#include "surface_blur/builtin/direct_sums.h"
