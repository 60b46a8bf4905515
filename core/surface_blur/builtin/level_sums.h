#pragma once

#include "surface_blur/builtin/plane.h"

namespace satin::builtin {

/// The level method works on strips of this many columns, so its planes must be wider by as much.
inline constexpr int levelStrip = 16;

/// Blurs with one box sum a level, as levels_cpu.cl does. `scratch` is reused from call to call.
void sumByLevel(const TileChannel& tile, std::vector<std::uint64_t>& scratch);

} // namespace satin::builtin
