#pragma once

#include "image/image.h"

namespace satin::gui {

/// A noisy dusk over hills and a lake, with what the filter is for: wide gradients to smooth, and hard edges,
/// thin lines and stars to keep. The same pixels every time.
Image drawSampleScene();

} // namespace satin::gui
