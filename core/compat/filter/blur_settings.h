#pragma once

#include "surface_blur/blur_settings.h"
