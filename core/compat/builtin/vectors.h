#pragma once

#include "surface_blur/builtin/vectors.h"
