// The blur on a CPU where a tap fits a byte: at 8 bits, without transparency, and at the usual thresholds.
// byte_rows.h has the direct sums, and byte_levels.h the level method. The built-in engine runs them too.
//
// The host defines BY_LEVEL as 1 where the arguments have bands.

#include "kernels/surface_blur/byte_levels.h"
#include "kernels/surface_blur/tiles_cpu.clh"

CPU_KERNEL blurTiles(BLUR_PARAMETERS, TileLayout layout, global uchar* scratch, global int* nextTile,
                     ByteArguments arguments)
{
    const Blur blur = BLUR;
    Tile tile;
    while (takeTile(&blur, &layout, scratch, nextTile, &tile)) {
        for (int channel = 0; channel < COLOURS; ++channel) {
            loadChannel(&blur, &layout, &tile, channel);
            const BytePlane plane = {tile.values, tile.results, tile.pitch,
                                     tile.size.x, tile.size.y,  tile.margin};
            if (BY_LEVEL)
                sumBytesByLevel(arguments, &plane, ownScratch(&layout, scratch) + layout.methodOffset);
            else
                sumBytesDirectly(arguments, &plane);
        }
        storeTile(&blur, &layout, &tile);
    }
}
