#pragma once

// Pixels in host memory: `Image`, `View`, `PixelFormat` and `Rect`.

#include "image/image.h"
