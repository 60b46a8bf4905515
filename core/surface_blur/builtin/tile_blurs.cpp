#include "surface_blur/builtin/tile_blurs.h"

#include "platform/processor.h"

namespace satin::builtin {

std::vector<BlurTile*> usableTileBlurs()
{
    std::vector<BlurTile*> usable;
#ifdef __x86_64__
    if (platform::canRun(platform::InstructionSet::Avx512Vnni))
        usable.push_back(blurTileWithAvx512);
    if (platform::canRun(platform::InstructionSet::Avx2))
        usable.push_back(blurTileWithAvx2);
#endif
    usable.push_back(blurTilePlainly);
    return usable;
}

} // namespace satin::builtin
