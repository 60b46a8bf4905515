#pragma once

// A CPU blurs a tile in three steps: `splitTile` copies it into planes, one of the forms sums each colour's
// `planeOf`, with `restoreHiddenColours` after it, and `joinTile` interleaves the results. The copies are
// plain loops, which become vector code where the depths and the number of channels are constants.

#include "kernels/common/picture.h"
#include "kernels/surface_blur/cpu/layout.h"

SATIN_SHARED_BEGIN

// A rectangle of the source, and a thread's scratch for it.
SATIN_STRUCT(Tile)
{
    int x;
    int y;
    int width;
    int height;
    TileLayout layout;
    SATIN_GLOBAL uchar* scratch;
};

// One colour of a tile. A form may round the width up to the widest vector, and read a band's rows below the
// last window. What lies there does not matter.
SATIN_STRUCT(Plane)
{
    SATIN_GLOBAL const uchar* values;
    SATIN_GLOBAL const uchar* alphas; // as they weigh, from 0 to 255 at either depth
    SATIN_GLOBAL uchar* results;
    int pitch;
    int width;
    int height;
};

// Where the window of the pixel (x, y) starts in `values` and `alphas`, in samples.
SATIN_FUNCTION int cornerOf(const CpuBlur* blur, const Plane* plane, int x, int y)
{
    return y * plane->pitch + x + marginOf(blur);
}

SATIN_FUNCTION int centreOf(const CpuBlur* blur, const Plane* plane, int x, int y)
{
    return cornerOf(blur, plane, x + blur->radius, y + blur->radius);
}

SATIN_FUNCTION Plane planeOf(const CpuBlur* blur, const Tile* tile, int channels, int colour)
{
    const int bytes = tile->layout.planeSize * planeDepthOf(blur->form) / 8;
    const Plane plane = {tile->scratch + colour * bytes,
                         tile->scratch + (channels - 1) * bytes,
                         tile->scratch + (channels + colour) * bytes,
                         tile->layout.pitch,
                         tile->width,
                         tile->height};
    return plane;
}

// A 16-bit alpha divided by 257 and rounded up, without leaving 16 bits.
SATIN_LOCAL int weighedAlpha(int alpha)
{
    return (alpha - (alpha >> 8) + 255) >> 8;
}

SATIN_LOCAL void splitPixel(Picture source, int x, int y, Picture planes, SATIN_GLOBAL uchar* to, Int64 index)
{
    SATIN_UNROLL
    for (int channel = 0; channel < source.channels; ++channel) {
        const int sample = sampleAt(source, x, y, channel);
        const bool isDeepAlpha = channel == coloursOf(source) && source.depth == 16;
        putSample(planes, to, index + channel * planes.pitch, isDeepAlpha ? weighedAlpha(sample) : sample);
    }
}

// The planes, as the rows of a grey picture.
SATIN_LOCAL Picture planesOf(const Tile* tile, int depth)
{
    const Picture planes = {tile->scratch, 0, 0, tile->layout.planeSize, depth, 1};
    return planes;
}

// Beyond the source's border, its edge pixels repeat.
SATIN_LOCAL void splitTile(const CpuBlur* blur, Picture source, int planeDepth, Tile tile)
{
    const Picture planes = planesOf(&tile, planeDepth);
    const int left = tile.x - blur->radius - marginOf(blur);
    const int right = left + coveredStrips(blur, tile.width) * STRIP;
    const int end = min(right, source.width);
    for (int row = 0; row < tile.height + 2 * blur->radius; ++row) {
        const int y = clamp(tile.y - blur->radius + row, 0, source.height - 1);
        const Int64 start = row * tile.layout.pitch - left;
        SATIN_INDEPENDENT
        for (int x = max(left, 0); x < end; ++x)
            splitPixel(source, x, y, planes, tile.scratch, start + x);
        for (int x = left < 0 ? left : end; x < right; x = x == -1 ? end : x + 1)
            splitPixel(source, x < 0 ? 0 : end - 1, y, planes, tile.scratch, start + x);
    }
}

// A fully transparent pixel keeps its colour.
SATIN_LOCAL void restoreHiddenColours(const CpuBlur* blur, const Plane* plane)
{
    if (!blur->weighsAlpha)
        return;
    const Picture values = {plane->values, 0, 0, plane->pitch, planeDepthOf(blur->form), 1};
    const Picture alphas = {plane->alphas, 0, 0, values.pitch, values.depth, 1};
    const Picture results = {plane->results, 0, 0, values.pitch, values.depth, 1};
    const int left = centreOf(blur, plane, 0, 0);
    for (int y = 0; y < plane->height; ++y) {
        SATIN_INDEPENDENT
        for (int x = 0; x < plane->width; ++x) {
            const int value = sampleAt(values, left + x, y, 0);
            const int result = sampleAt(results, x, y, 0);
            putSample(results, plane->results, y * results.pitch + x,
                      sampleAt(alphas, left + x, y, 0) == 0 ? value : result);
        }
    }
}

// `target` is the tile's first pixel, and its pitch counts samples. GCC interleaves in vectors only if all
// channels are loaded alike, so alpha too comes from its plane, unless that holds it with fewer bits.
SATIN_LOCAL void joinTile(const CpuBlur* blur, Picture source, int planeDepth, Tile tile,
                          SATIN_GLOBAL uchar* target, Int64 targetPitch)
{
    const Picture planes = planesOf(&tile, planeDepth);
    const Plane first = planeOf(blur, &tile, source.channels, 0);
    for (int y = 0; y < tile.height; ++y) {
        const int centres = centreOf(blur, &first, 0, y);
        SATIN_INDEPENDENT
        for (int x = 0; x < tile.width; ++x) {
            SATIN_ARRAY(int, samples, 4);
            SATIN_UNROLL
            for (int channel = 0; channel < source.channels; ++channel) {
                if (channel < coloursOf(source))
                    samples[channel] = sampleAt(planes, y * first.pitch + x, source.channels + channel, 0);
                else if (source.depth == 8)
                    samples[channel] = sampleAt(planes, centres + x, channel, 0);
                else
                    samples[channel] = sampleAt(source, tile.x + x, tile.y + y, channel);
            }
            SATIN_UNROLL
            for (int channel = 0; channel < source.channels; ++channel)
                putSample(source, target, y * targetPitch + (x * source.channels + channel),
                          samples[channel]);
        }
    }
}

SATIN_SHARED_END
