// One pass over strips, to even out row noise. A work-item has a row of them on a CPU, and one on a GPU.

#include "kernels/denoise/picture.clh"

#include "kernels/denoise/lines.h"

kernel void evenLines(int2 size, IMAGE_PARAMETERS(const Sample, source), int2 sourceSize, global int* scratch,
                      Lines lines, int pass, IMAGE_PARAMETERS(Sample, target))
{
    const Picture picture = PICTURE;
    FOR_OWN_PIXELS(size)
        runOnStrip(picture, scratch, lines, pass, x, get_global_id(1),
                   (global uchar*)(targetBuffer + targetOffset), targetPitch);
}
