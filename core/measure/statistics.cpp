#include "measure/statistics.h"

#include "backend/slices.h"
#include "base/error.h"
#include "base/text.h"
#include "image/tile_grid.h"
#include "noise/measure_noise.h"
#include "statistics/noise.h"

#include <cmath>
#include <numeric>

namespace satin {
namespace {

/// A CPU counts so many in some milliseconds.
constexpr int firstSlicePixels = 1 << 23;

std::uint64_t totalOf(const Histogram& histogram)
{
    return std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0});
}

/// The mean of `function(level)` over the counted pixels.
template <typename Function>
double meanOver(const Histogram& histogram, Function function)
{
    long double sum = 0;
    for (std::size_t level = 0; level < histogram.size(); ++level) {
        if (histogram[level] != 0)
            sum += static_cast<long double>(histogram[level]) * function(static_cast<int>(level));
    }
    return static_cast<double>(sum / static_cast<long double>(totalOf(histogram)));
}

/// Rounded once, to the nearest double, for the sizes of numbers that occur here.
double ratio(std::uint64_t numerator, std::uint64_t denominator)
{
    constexpr std::uint64_t exactInDouble = std::uint64_t{1} << 53;
    if (numerator < exactInDouble)
        return static_cast<double>(numerator) / static_cast<double>(denominator);
    return static_cast<double>(static_cast<long double>(numerator) / static_cast<long double>(denominator));
}

double linearMeanOf(const Statistics& statistics)
{
    const double maximum = statistics.format.maximum();
    const auto linear = [maximum](int level) {
        const double value = level / maximum;
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    const Tally& tally = statistics.tally;
    if (tally.channels.empty())
        return meanOver(tally.luminance, linear);
    const Weights weights = statistics.weights;
    return (weights.red * meanOver(tally.channels[0], linear) +
            weights.green * meanOver(tally.channels[1], linear) +
            weights.blue * meanOver(tally.channels[2], linear)) /
           Weights::total;
}

Figures figuresOf(const Statistics& statistics)
{
    const Histogram& histogram = statistics.tally.luminance;
    const auto& sums = statistics.tally.sums;
    const Weights weights = statistics.weights;
    const std::uint64_t pixels = statistics.pixels;

    Figures figures;
    // A gigapixel of 16-bit white gives 6.6e17 here.
    figures.mean = ratio(weights.red * sums[0] + weights.green * sums[1] + weights.blue * sums[2],
                         pixels * Weights::total);
    for (int channel = 0; channel < statistics.format.colourCount(); ++channel)
        figures.channelMeans.push_back(ratio(sums[channel], pixels));

    const double centre = meanOver(histogram, [](int level) { return level; });
    figures.stddev =
        std::sqrt(meanOver(histogram, [&](int level) { return (level - centre) * (level - centre); }));
    figures.entropy =
        meanOver(histogram, [&](int level) { return std::log2(ratio(pixels, histogram[level])); });
    figures.min = percentile(histogram, 0);
    figures.p1 = percentile(histogram, 1);
    figures.p5 = percentile(histogram, 5);
    figures.median = percentile(histogram, 50);
    figures.p95 = percentile(histogram, 95);
    figures.p99 = percentile(histogram, 99);
    figures.max = percentile(histogram, 100);
    figures.clippedBlack = ratio(histogram.front(), pixels);
    figures.clippedWhite = ratio(histogram.back(), pixels);
    const std::vector<Histogram>& channels = statistics.tally.channels;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const Histogram& counts = channels.empty() ? histogram : channels[channel];
        figures.clippedLow.at(channel) = ratio(counts.front(), pixels);
        figures.clippedHigh.at(channel) = ratio(counts.back(), pixels);
    }
    return figures;
}

} // namespace

std::optional<Statistics> measure(Backend& backend, const Image& image, const StatisticsSettings& settings,
                                  const Control& control)
{
    const Rect region = settings.region.value_or(image.bounds());
    checkRegion(image, region);
    settings.weights.validate();

    const TallySettings tallySettings{settings.weights};
    Statistics statistics{image.format(), settings.weights, region, 0,
                          Tally::empty(image.format(), tallySettings)};
    constexpr int thinnestSlice = 1024;
    Slices slices(region, firstSlicePixels, thinnestSlice);
    while (const auto slice = slices.next()) {
        if (control.cancelled())
            return std::nullopt;
        const Stopwatch watch;
        statistics.tally += backend.tally(image, *slice, tallySettings);
        slices.took(watch.elapsed());
        control.report(slices.progress());
    }

    statistics.pixels = totalOf(statistics.tally.luminance);
    if (statistics.pixels > 0) {
        Figures figures = figuresOf(statistics);
        figures.noiseProfile = measureNoise(image.view().cropped(region));
        figures.noise = estimateNoise(image.view().cropped(region), figures.noiseProfile);
        if (settings.linear)
            figures.linearMean = linearMeanOf(statistics);
        statistics.figures = std::move(figures);
    }
    return statistics;
}

std::optional<Waveform> measureWaveform(Backend& backend, const Image& image, Rect region,
                                        const WaveformSettings& settings, const Control& control)
{
    checkRegion(image, region);
    settings.validate();
    Waveform waveform = Waveform::empty(image.format(), region.width, settings);
    // Bands of whole rows, so that each has the region's own columns.
    const TileGrid bands(region, {region.width, firstSlicePixels / region.width});
    for (int index = 0; index < bands.count(); ++index) {
        if (control.cancelled())
            return std::nullopt;
        waveform.add(backend.waveform(image, bands.tile(index), settings), 0);
        control.report((index + 1.0) / bands.count());
    }
    return waveform;
}

int percentile(const Histogram& histogram, int percent)
{
    const std::uint64_t wanted = std::max<std::uint64_t>(1, totalOf(histogram) * percent);
    std::uint64_t count = 0;
    for (std::size_t level = 0; level < histogram.size(); ++level) {
        count += histogram[level];
        if (100 * count >= wanted)
            return static_cast<int>(level);
    }
    return 0;
}

Rect parseRegion(std::string_view text)
{
    std::vector<int> numbers;
    for (const std::string_view piece : split(text, ','))
        numbers.push_back(parseSteps(piece).value_or(-1));
    if (numbers.size() != 4 || std::min({numbers[0], numbers[1]}) < 0 ||
        std::min({numbers[2], numbers[3]}) < 1) {
        throw Error(Error::Kind::Usage, Message("region-value",
                                                "the region must be X,Y,W,H in whole pixels, with X and Y "
                                                "from 0 and W and H from 1, not \"%1\"",
                                                text));
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

} // namespace satin
