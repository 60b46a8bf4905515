#pragma once

#include "kernels/common/shared.h"

SATIN_SHARED_BEGIN

// A raw file's light is kept in 16 bits as the network's working sample plus this, times four fifths.
SATIN_CONSTANT(LIGHT_PEDESTAL, 16384);

SATIN_SHARED_END
