#pragma once

#include "skin/faces/patch.h"

namespace satin::skin {

/// How likely each pixel of the frame is to be of a person. Any thread may call.
Plane personIn(const Source& source, Frame frame);

} // namespace satin::skin
