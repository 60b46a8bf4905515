#pragma once

#include "skin/faces/face.h"
#include "skin/faces/patch.h"

#include <stop_token>

namespace satin::skin {

/// Every face on which two of the models agree. Blocks, and uses every core.
std::vector<Face> findFaces(const Source& source, const std::stop_token& stop);

} // namespace satin::skin
