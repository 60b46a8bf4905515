#pragma once

// Whole masks from a colour or a gradient. These block, and use every core; any thread may call.

#include "edit/mask.h"

namespace satin::gui {

/// White where the picture has the colour at `point`. `range` is that of `ColourMatch`.
Mask colourRangeMask(const View& pixels, Point point, int range);

/// White at `from` and behind it, and fading to black at `to`. The two must differ.
Mask linearGradientMask(Size size, Point from, Point to);
/// A disc around `centre` that reaches `rim`, and fades to black over the outer `softness` per cent of its
/// radius.
Mask radialGradientMask(Size size, Point centre, Point rim, int softness);

enum class Combination { Replace, Add, Subtract, Intersect };

/// With no `base`, a shape is added to black, and is otherwise cut from white.
Mask combined(const Mask& base, const Mask& shape, Combination how);

} // namespace satin::gui
