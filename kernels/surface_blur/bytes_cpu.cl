// Direct sums on a CPU where a tap fits a byte: at 8 bits, without transparency, and at the usual thresholds.
// They are in byte_rows.h, which the built-in engine runs too.

#include "kernels/surface_blur/byte_rows.h"
#include "kernels/surface_blur/tiles_cpu.clh"

CPU_KERNEL blurTiles(BLUR_PARAMETERS, TileLayout layout, global uchar* scratch, global int* nextTile,
                     ByteArguments arguments)
{
    const Blur blur = BLUR;
    Tile tile;
    while (takeTile(&blur, &layout, scratch, nextTile, &tile)) {
        for (int channel = 0; channel < COLOURS; ++channel) {
            loadChannel(&blur, &layout, &tile, channel);
            const BytePlane plane = BYTE_PLANE(tile);
            sumBytesDirectly(arguments, &plane);
        }
        storeTile(&blur, &layout, &tile);
    }
}
