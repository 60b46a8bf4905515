#include "image/depth_change.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "image/sample_layout.h"

namespace satin {
namespace {

constexpr std::uint32_t unitsPerLevel = 257;

/// From 0 to 256, evenly in every small area. The factors are 2^32 over the plastic number and over its
/// square, which keeps equal values far apart (Roberts, 2018).
std::uint32_t patternAt(std::uint32_t x, std::uint32_t y)
{
    const std::uint32_t fraction = x * 0xC13FA9A9U + y * 0x91E10DA5U;
    return ((fraction >> 16) * unitsPerLevel) >> 16;
}

/// All of a pixel's channels take one value of the pattern, so that grey stays grey.
template <int Channels>
void ditherRow(const std::uint16_t* from, Point start, int width, std::uint8_t* to)
{
    for (int x = 0; x < width; ++x) {
        const std::uint32_t offset = patternAt(start.x + x, start.y);
        for (int at = x * Channels; at < (x + 1) * Channels; ++at)
            to[at] = static_cast<std::uint8_t>((from[at] + offset) / unitsPerLevel);
    }
}

} // namespace

void widenPixels(const View& eightBits, const MutableView& sixteenBits)
{
    parallelRows(0, eightBits.size.height, eightBits.size.width, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const std::uint8_t* row = eightBits.row<std::uint8_t>(y);
            std::transform(
                row, row + eightBits.rowBytes(), sixteenBits.row<std::uint16_t>(y),
                [](std::uint8_t sample) { return static_cast<std::uint16_t>(sample * unitsPerLevel); });
        }
    });
}

void ditherPixels(const View& sixteenBits, Point origin, const MutableView& eightBits)
{
    const Size size = eightBits.size;
    withSampleLayout(eightBits.format, [&](auto /*sample*/, auto channels) {
        parallelRows(0, size.height, size.width, [&](int top, int bottom) {
            for (int y = top; y < bottom; ++y)
                vectorised<ditherRow<decltype(channels)::value>>(sixteenBits.row<std::uint16_t>(y),
                                                                 {origin.x, origin.y + y}, size.width,
                                                                 eightBits.row<std::uint8_t>(y));
        });
    });
}

} // namespace satin
