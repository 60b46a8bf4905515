#pragma once

// The headers of kernels/surface_blur/cpu, compiled for each set of instructions. They choose their vectors'
// width as they are compiled, so `vectorised` will not do.

#include <cstdint>
#include <vector>

namespace satin::kernels {
struct CpuBlur;
struct Picture;
struct Tile;
} // namespace satin::kernels

namespace satin::builtin {

/// Blurs a tile of the source into `target`, which is its first pixel. The pitch counts samples.
using BlurTile = void(const kernels::CpuBlur& blur, const kernels::Picture& source, const kernels::Tile& tile,
                      std::uint8_t* target, std::int64_t targetPitch);

/// The last two are defined only on x86-64.
BlurTile blurTilePlainly, blurTileWithAvx2, blurTileWithAvx512;

/// Those that this processor can run, the fastest first. All give the same bytes.
std::vector<BlurTile*> usableTileBlurs();

} // namespace satin::builtin
