// The CPU shape of the blur. There is one work-item a core, and each takes tiles from a common counter, so
// all cores finish together. Everything else is in headers that the built-in engine compiles too.
//
// The host defines CPU_FORM as one of the forms of layout.h, and WEIGH_ALPHA as 0 for images without
// transparency, whether or not they have the channel.

#include "kernels/common/pixels.clh"
#include "kernels/surface_blur/cpu/forms.h"

// Blurs `rect` of the source into the target, which has the rectangle's size.
CPU_KERNEL blurTiles(SOURCE_PARAMETERS, global Sample* targetBuffer, ulong targetOffset, int targetPitch,
                     int4 rect, CpuBlur arguments, TileLayout layout, global uchar* scratch,
                     global int* nextTile)
{
    CpuBlur blur = arguments;
    blur.form = CPU_FORM;
    blur.weighsAlpha = WEIGH_ALPHA;
    const Picture source = PICTURE;
    scratch += get_global_id(0) * layout.scratchBytes;
    const int2 tileSize = (int2)(layout.tileWidth, layout.tileHeight);
    const int2 tiles = (rect.zw + tileSize - 1) / tileSize;
    for (int index = atomic_inc(nextTile); index < tiles.x * tiles.y; index = atomic_inc(nextTile)) {
        const int2 at = (int2)(index % tiles.x, index / tiles.x) * tileSize;
        const int2 size = min(tileSize, rect.zw - at);
        const Tile tile = {rect.x + at.x, rect.y + at.y, size.x, size.y, layout, scratch};
        splitTile(&blur, source, planeDepthOf(CPU_FORM), tile);
        SATIN_KEEP_LOOP
        for (int colour = 0; colour < COLOURS; ++colour) {
            const Plane plane = planeOf(&blur, &tile, CHANNELS, colour);
            SATIN_SUM_PLANE(CPU_FORM, &blur, &plane, scratch + layout.arraysOffset);
            restoreHiddenColours(&blur, &plane);
        }
        global Sample* target = targetBuffer + targetOffset + (long)at.y * targetPitch + at.x * CHANNELS;
        joinTile(&blur, source, planeDepthOf(CPU_FORM), tile, (global uchar*)target, targetPitch);
    }
}
