#pragma once

// From a picture and an edit to the result: `render`, `renderRegion` and `Control`.

#include "render/render.h"
