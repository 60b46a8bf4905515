#pragma once

// Layers by docs/definitions.md, written as plainly as possible. They share no code with the engine.

#include "edit/edit.h"

namespace satin::test {

/// Every layer must be a Surface Blur, with a number for its threshold.
Image referenceEdit(const View& source, const Edit& edit);

/// Three visible layers and a hidden one, which between them use every mode, several passes, amounts, tonal
/// ranges and masks. Their radii are small enough to be exact at 16 bits too.
Edit variedEdit(Size size);

} // namespace satin::test
