#pragma once

#include "surface_blur/builtin/plane.h"

namespace satin::builtin {

/// The direct method works on runs of this many pixels, so its planes must be wider by as much.
inline constexpr int directRun = 128;

/// Blurs by visiting every tap. Exact at any setting.
void sumDirectly(const TileChannel& tile);

/// The same for the one visible pixel at `point` of the tile.
int sumOneWindow(const TileChannel& tile, Point point);

} // namespace satin::builtin
