#pragma once

// What Satin throws and says: `Error` and `Message`.

#include "base/error.h"
