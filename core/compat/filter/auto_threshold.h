#pragma once

#include "image/view.h"
#include "surface_blur/auto_threshold.h"
