#include "builtin/counting.h"

#include "base/parallel.h"
#include "base/rounding.h"

namespace satin::builtin {
namespace {

template <typename Sample>
void countRow(const Sample* pixel, int width, PixelFormat format, Weights weights, Tally& tally)
{
    const int colours = format.colourCount();
    const bool byChannel = !tally.channels.empty();
    std::array<std::uint64_t, 3> sums{};
    for (int x = 0; x < width; ++x, pixel += format.channelCount()) {
        if (format.hasAlpha() && pixel[colours] == 0)
            continue;
        ++tally.luminance[weights.levelOf(pixel, colours)];
        for (int channel = 0; channel < 3; ++channel) {
            const Sample value = pixel[colours == 3 ? channel : 0];
            sums[channel] += value;
            if (byChannel)
                ++tally.channels[channel][value];
        }
    }
    for (int channel = 0; channel < 3; ++channel)
        tally.sums[channel] += sums[channel];
}

} // namespace

Tally countPixels(const View& pixels, const TallySettings& settings)
{
    constexpr std::int64_t pixelsPerThread = 1 << 19;
    const auto threads =
        static_cast<int>(std::min<std::int64_t>(coreCount(), piecesOf(pixels.size.area(), pixelsPerThread)));
    std::vector<Tally> parts(threads, Tally::empty(pixels.format, settings));
    withSampleType(pixels.format.depth, [&]<typename Sample>(Sample) {
        parallelFor(
            pixels.size.height,
            [&](int y, int slot) {
                countRow(pixels.row<Sample>(y), pixels.size.width, pixels.format, settings.weights,
                         parts[slot]);
            },
            threads);
    });
    for (int slot = 1; slot < threads; ++slot)
        parts[0] += parts[slot];
    return std::move(parts[0]);
}

} // namespace satin::builtin
