#pragma once

#include "filter/blur_plan.h"
#include "image/view.h"
#include "surface_blur/builtin/plane.h"
