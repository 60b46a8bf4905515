#pragma once

#include "builtin/vectors.h"
#include "filter/level_interpolation.h"
#include "surface_blur/builtin/level_terms.h"
