#include "io/picture_statistics.h"

#include "io/common/colour_profile.h"
#include "io/common/linear_light.h"

#include <cmath>
#include <numeric>

namespace satin::io {
namespace {

Values valuesOfLevels(const Figures& figures)
{
    const auto value = [](int level) { return static_cast<double>(level); };
    return {figures.mean,          figures.stddev,       value(figures.min), value(figures.max),
            value(figures.median), value(figures.p1),    value(figures.p5),  value(figures.p95),
            value(figures.p99),    figures.channelMeans, figures.noise};
}

/// From the numbers themselves, since levels are coarser and end at the range. Pixels that are transparent,
/// or not finite, are left out. Gives nothing if none is left.
std::optional<Values> valuesOfSamples(const Samples& samples, const View& pixels, Rect region,
                                      Weights weights)
{
    const SampleFormat& format = samples.format();
    std::vector<double> luminances;
    std::array<long double, 3> sums{};
    std::vector<double> row(samples.rowSamples());
    for (int y = region.y; y < region.bottom(); ++y) {
        samples.readValues(y, row);
        for (int x = region.x; x < region.right(); ++x) {
            const double* pixel = &row[static_cast<std::size_t>(x) * format.channels];
            const double luminance =
                format.colours == 1
                    ? pixel[0]
                    : (weights.red * pixel[0] + weights.green * pixel[1] + weights.blue * pixel[2]) /
                          Weights::total;
            if (!std::isfinite(luminance) ||
                (pixels.format.hasAlpha() && pixels.sample({x, y}, format.colours) == 0))
                continue;
            luminances.push_back(luminance);
            std::transform(pixel, pixel + format.colours, sums.begin(), sums.begin(), std::plus());
        }
    }
    if (luminances.empty())
        return std::nullopt;

    const auto meanOf = [&](long double sum) { return static_cast<double>(sum / luminances.size()); };
    const auto percentile = [&](std::size_t percent) {
        const std::size_t rank = std::max<std::size_t>((luminances.size() * percent + 99) / 100, 1);
        const auto place = luminances.begin() + static_cast<std::ptrdiff_t>(rank - 1);
        std::ranges::nth_element(luminances, place);
        return *place;
    };
    const double mean = meanOf(std::accumulate(luminances.begin(), luminances.end(), 0.0L));
    const double variance = meanOf(
        std::accumulate(luminances.begin(), luminances.end(), 0.0L, [mean](long double sum, double value) {
            return sum + (value - mean) * (value - mean);
        }));
    Values values{mean,          std::sqrt(variance), percentile(0),  percentile(100), percentile(50),
                  percentile(1), percentile(5),       percentile(95), percentile(99)};
    for (int channel = 0; channel < format.colours; ++channel)
        values.channelMeans.push_back(meanOf(sums.at(channel)));
    return values;
}

} // namespace

std::optional<PictureStatistics> measurePicture(Backend& backend, const Image& image,
                                                const std::string& profile, const MappedSamples* samples,
                                                const StatisticsSettings& settings, const Control& control)
{
    std::optional<Statistics> counted = measure(backend, image, settings, control);
    if (!counted)
        return std::nullopt;
    const bool hasOwnUnits = samples != nullptr && samples->hasOwnUnits();
    PictureStatistics statistics{std::move(*counted)};
    statistics.range = hasOwnUnits ? samples->range() : fullRangeOf(sampleFormatOf(image.format()));
    if (!statistics.figures)
        return statistics;

    Figures& figures = *statistics.figures;
    if (settings.linear && !isLikeSrgb(profile))
        figures.linearMean = linearMeanOf(image.view().cropped(statistics.region), statistics.tally,
                                          settings.weights, profile);
    statistics.values = valuesOfLevels(figures);
    if (!hasOwnUnits)
        return statistics;

    const std::optional<Values> own =
        valuesOfSamples(samples->changedTo(image.view()), image.view(), statistics.region, settings.weights);
    if (!own) {
        statistics.figures.reset();
        return statistics;
    }
    statistics.values = *own;
    if (figures.noise)
        statistics.values.noise = std::abs(samples->valueOf(*figures.noise) - samples->valueOf(0));
    return statistics;
}

} // namespace satin::io
