#include "figures/picture_statistics.h"

#include "colour/colour_profile.h"

#include <cmath>
#include <numeric>

namespace satin {
namespace {

/// With `step` levels to each unit.
Values valuesOfLevels(const Figures& figures, double step = 1)
{
    Values values{figures.mean / step, figures.stddev / step, figures.min / step,
                  figures.max / step,  figures.median / step, figures.p1 / step,
                  figures.p5 / step,   figures.p95 / step,    figures.p99 / step};
    for (const double mean : figures.channelMeans)
        values.channelMeans.push_back(mean / step);
    if (figures.noise)
        values.noise = *figures.noise / step;
    return values;
}

/// From the numbers themselves, since levels are coarser and end at the range. Pixels that are transparent,
/// or not finite, are left out. Gives nothing if none is left.
std::optional<Values> valuesOfSamples(const Samples& samples, const View& pixels, Rect region,
                                      Weights weights)
{
    const SampleFormat& format = samples.format();
    std::vector<double> luminances;
    std::array<long double, 3> sums{};
    std::array<std::int64_t, 3> counts{};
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
                (pixels.format.hasAlpha() && pixels.sample({x, y}, pixels.format.colourCount()) == 0))
                continue;
            luminances.push_back(luminance);
            for (int channel = 0; channel < format.colours; ++channel) {
                const int colour = format.mosaic.empty() ? channel : format.colourAt({x, y});
                sums.at(colour) += pixel[channel];
                ++counts.at(colour);
            }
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
    for (int colour = 0; colour < pixels.format.colourCount(); ++colour)
        values.channelMeans.push_back(
            counts.at(colour) > 0 ? static_cast<double>(sums.at(colour) / counts.at(colour)) : mean);
    return values;
}

} // namespace

PictureMeter::PictureMeter(PixelFormat format, std::string_view profile, const MappedSamples* samples,
                           Weights weights, bool linear)
    : m_samples(samples), m_weights(weights),
      m_light(linear ? LinearLight::of(profile, format, weights) : std::nullopt),
      m_takesSrgbMean(linear && isLikeSrgb(profile))
{
}

std::optional<PictureStatistics> PictureMeter::measure(Backend& backend, const Area& area,
                                                       const Control& control) const
{
    std::optional<Statistics> counted =
        satin::measure(backend, area.pixels(), {m_weights, area.rect(), m_takesSrgbMean}, control);
    if (!counted)
        return std::nullopt;
    const bool hasOwnUnits = m_samples != nullptr && m_samples->hasOwnUnits();
    PictureStatistics statistics{std::move(*counted)};
    statistics.format = area.whole().format();
    statistics.region = area.region();
    statistics.isInsideMask = area.hasMask();
    statistics.range = hasOwnUnits ? m_samples->range() : fullRangeOf(sampleFormatOf(statistics.format));
    if (!statistics.figures)
        return statistics;

    Figures& figures = *statistics.figures;
    if (m_light) {
        statistics.light = lightFiguresOf(area.view(), *m_light, control.stop);
        if (!statistics.light)
            return std::nullopt;
        statistics.light->mean = figures.linearMean.value_or(statistics.light->mean);
        figures.linearMean = statistics.light->mean;
    }
    statistics.values = valuesOfLevels(figures);
    if (!hasOwnUnits)
        return statistics;

    const std::optional<Values> own =
        valuesOfSamples(m_samples->changedTo(area.whole().view(), area.rect().y, area.rect().bottom()),
                        area.pixels().view(), area.rect(), m_weights);
    if (!own) {
        statistics.figures.reset();
        statistics.light.reset();
        statistics.values = {};
        return statistics;
    }
    statistics.values = *own;
    if (figures.noise)
        statistics.values.noise = std::abs(m_samples->valueOf(*figures.noise) - m_samples->valueOf(0));
    return statistics;
}

PictureStatistics onSliderScale(PictureStatistics statistics)
{
    statistics.range = {0, 255};
    if (statistics.figures)
        statistics.values = valuesOfLevels(*statistics.figures, statistics.format.unitsPerLevel());
    return statistics;
}

} // namespace satin
