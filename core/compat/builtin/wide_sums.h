#pragma once

#include "builtin/vectors.h"
#include "surface_blur/builtin/wide_sums.h"
