#include "support/reference.h"

#include "support/test_images.h"

#include <cstdlib>

namespace satin::test {

std::int64_t referenceRound(std::int64_t numerator, std::int64_t denominator)
{
    const std::int64_t quotient = numerator / denominator;
    const std::int64_t twiceRest = 2 * (numerator % denominator);
    if (twiceRest == denominator)
        return quotient % 2 == 0 ? quotient : quotient + 1;
    return twiceRest < denominator ? quotient : quotient + 1;
}

int referenceSample(const View& source, Point point, int channel, BlurSettings settings)
{
    const PixelFormat format = source.format;
    const int unit = format.depth == Depth::Eight ? 1 : 257;
    const auto alphaAt = [&](Point at) {
        return format.hasAlpha() ? (source.sample(at, format.colourCount()) + unit - 1) / unit : 1;
    };
    const int centre = source.sample(point, channel);
    if (channel == format.colourCount() || alphaAt(point) == 0)
        return centre;

    std::int64_t weights = 0;
    std::int64_t weighted = 0;
    for (int y = point.y - settings.radius; y <= point.y + settings.radius; ++y) {
        for (int x = point.x - settings.radius; x <= point.x + settings.radius; ++x) {
            const Point at{std::clamp(x, 0, source.size.width - 1), std::clamp(y, 0, source.size.height - 1)};
            const int value = source.sample(at, channel);
            const std::int64_t weight =
                std::max(0, settings.thresholdTenths * unit - 4 * std::abs(value - centre)) * alphaAt(at);
            weights += weight;
            weighted += weight * value;
        }
    }
    return static_cast<int>(referenceRound(weighted, weights));
}

Image referenceBlur(const View& source, BlurSettings settings)
{
    return drawImage(source.size, source.format, [&](Point point, int channel) {
        return referenceSample(source, point, channel, settings);
    });
}

Tally referenceTally(const View& source, const TallySettings& settings)
{
    const PixelFormat format = source.format;
    const std::array<std::int64_t, 3> weights{settings.weights.red, settings.weights.green,
                                              settings.weights.blue};
    Tally tally = Tally::empty(format, settings);
    for (int y = 0; y < source.size.height; ++y) {
        for (int x = 0; x < source.size.width; ++x) {
            if (format.hasAlpha() && source.sample({x, y}, format.colourCount()) == 0)
                continue;
            std::int64_t luminance = 0;
            for (int channel = 0; channel < 3; ++channel) {
                const int value = source.sample({x, y}, format.colourCount() == 3 ? channel : 0);
                luminance += weights[channel] * value;
                tally.sums[channel] += value;
                if (!tally.channels.empty())
                    ++tally.channels[channel][value];
            }
            ++tally.luminance[(luminance + 5000) / 10000];
        }
    }
    return tally;
}

Waveform referenceWaveform(const View& source, const WaveformSettings& settings)
{
    Waveform waveform{settings.parade ? source.format.colourCount() : 1};
    for (int x = 0; x < source.size.width; x += settings.columnWidth) {
        const Rect column = source.bounds().intersected({x, 0, settings.columnWidth, source.size.height});
        const Tally tally = referenceTally(source.cropped(column), {settings.weights, settings.parade});
        for (const Histogram& histogram :
             tally.channels.empty() ? std::vector(1, tally.luminance) : tally.channels) {
            std::vector<std::uint32_t> counts(256);
            for (std::size_t level = 0; level < histogram.size(); ++level)
                counts[level * 256 / histogram.size()] += static_cast<std::uint32_t>(histogram[level]);
            waveform.counts.insert(waveform.counts.end(), counts.begin(), counts.end());
        }
    }
    return waveform;
}

} // namespace satin::test
