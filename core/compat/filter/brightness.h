#pragma once

#include "image/image.h"
#include "surface_blur/brightness.h"
