#pragma once

// What is done to a picture: `Edit`, `Layer`, `Mask`, `Blend`, and the operations with their parameters.

#include "edit/edit.h"
