#include "surface_blur/builtin/tile_variants.h"

void satin::builtin::blurTileWithAvx2(const kernels::CpuBlur& blur, const kernels::Picture& source,
                                      const kernels::Tile& tile, std::uint8_t* target,
                                      std::int64_t targetPitch)
{
    kernels::blurTile(blur, source, tile, target, targetPitch);
}
