#include "figures/picture_statistics.h"

#include "colour/colour_profile.h"
#include "figures/sample_figures.h"

#include <cmath>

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
                        area.pixels().view(), area.rect(), m_weights, statistics.range);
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
