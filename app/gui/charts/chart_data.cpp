#include "gui/charts/chart_data.h"

#include "figures/histogram_bins.h"
#include "noise/noise_curves.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace satin::gui {
namespace {

QList<double> binned(const Histogram& histogram)
{
    const std::vector<double> bins = binsToDraw(histogram);
    return {bins.begin(), bins.end()};
}

/// The channels of which more than a few stray pixels are clipped.
int clippedChannels(const std::array<double, 3>& shares)
{
    constexpr double least = 0.001;
    int bits = 0;
    for (std::size_t channel = 0; channel < shares.size(); ++channel)
        bits |= shares[channel] >= least ? 1 << channel : 0;
    return bits;
}

/// 950, 12.3k or 4.56M: three of them have to fit on one line.
QString shortCount(double count)
{
    if (count < 1e4)
        return QLocale().toString(count, 'f', 0);
    return count < 999'500 ? QLocale().toString(count / 1e3, 'g', 3) + u'k'
                           : QLocale().toString(count / 1e6, 'g', 3) + u'M';
}

QString waveformReadOut(const Waveforms& waveforms, double share, double heightShare)
{
    const int columns = waveforms.before.columns();
    const int all = columns * waveforms.before.planes;
    const int column = std::clamp(static_cast<int>(share * all), 0, all - 1) % columns;
    const double level =
        std::lerp(waveforms.range.low, waveforms.range.high, std::clamp(heightShare, 0.0, 1.0));
    const bool isWide = std::abs(waveforms.range.high - waveforms.range.low) >= 255;
    return Charts::tr("Column %1, level %2")
        .arg(waveforms.rect.x + column * waveforms.columnWidth)
        .arg(isWide ? QLocale().toString(level, 'f', 0) : QLocale().toString(level, 'g', 3));
}

/// Linear between the points, and NaN more than `reach` beyond their ends.
double deviationAt(const std::vector<NoisePoint>& points, double place, double reach)
{
    if (points.empty() || place < points.front().place - reach || place > points.back().place + reach)
        return NAN;
    const auto above = std::ranges::upper_bound(points, place, {}, &NoisePoint::place);
    if (above == points.begin() || above == points.end())
        return above == points.begin() ? points.front().deviation : points.back().deviation;
    const NoisePoint& below = *(above - 1);
    return std::lerp(below.deviation, above->deviation, (place - below.place) / (above->place - below.place));
}

/// Calls `add(profile, isAfter)` for before and after, and then fits the chart's height and units.
template <typename Add>
void addNoiseCurves(ChartData& chart, const BeforeAndAfter& measurements, const Add& add)
{
    const auto profileOf = [](const PictureStatistics& of) {
        return of.figures ? of.figures->noiseProfile : std::nullopt;
    };
    const std::optional<NoiseProfile> before = profileOf(measurements.before);
    const std::optional<NoiseProfile> after = profileOf(measurements.after);
    if (!before || !after)
        return;
    add(*before, false);
    add(*after, true);

    const double unitsPerLevel = (measurements.before.range.high - measurements.before.range.low) / 255;
    double highest = 0;
    for (Curve& curve : chart.curves) {
        for (double& value : curve.values) {
            value *= unitsPerLevel;
            highest = std::fmax(highest, value);
        }
    }
    chart.top = highest > 0 ? 1.25 * highest : unitsPerLevel;
}

} // namespace

QString ChartData::readOut(double share, double heightShare) const
{
    if (waveforms)
        return waveformReadOut(*waveforms, share, heightShare);
    if (curves.empty())
        return {};
    const auto last = static_cast<double>(curves[0].values.size() - 1);
    const int index = qRound(std::clamp(share, 0.0, 1.0) * last);
    QStringList before;
    QStringList after;
    for (const Curve& curve : curves) {
        const double value = curve.values[index];
        QString text = QStringLiteral("–");
        if (kind == Kind::Histogram)
            text = curves.size() > 2 ? shortCount(value) : QLocale().toString(value, 'f', 0);
        else if (kind != Kind::Profile && !std::isnan(value))
            text = value < 100 ? QLocale().toString(value, 'g', 3) : QLocale().toString(value, 'f', 0);
        else if (!std::isnan(value))
            text = top - bottom > 2 ? QLocale().toString(value, 'f', 1) : QLocale().toString(value, 'g', 4);
        (curve.after ? after : before) << text;
    }

    const auto valueAt = [this](int level) {
        return QLocale::c().toString(left + level * levelWidth, 'g', 5);
    };
    QString place = valueAt(index * levelsPerBin);
    if (kind == Kind::Profile)
        place = Charts::tr("%1 px").arg(qRound(index * width / last));
    else if (kind == Kind::NoiseSpectrum)
        place = Charts::tr("%1 cycles/px").arg(QLocale().toString(left + index * width / last, 'f', 2));
    else if (levelsPerBin > 1)
        place += QStringLiteral("–%1").arg(valueAt((index + 1) * levelsPerBin - 1));
    return QStringLiteral("%1:  %2 → %3").arg(place, before.join(u' '), after.join(u' '));
}

ChartData histogramChart(const BeforeAndAfter& measurements, bool channels, bool logarithmic)
{
    const int maximum = measurements.before.format.maximum();
    const ValueRange range = measurements.before.range;
    ChartData chart{.left = range.low,
                    .width = range.high - range.low,
                    .logarithmic = logarithmic,
                    .levelsPerBin = (maximum + 1) / drawnBins,
                    .levelWidth = (range.high - range.low) / maximum};
    for (const bool after : {false, true}) {
        const Tally& tally = (after ? measurements.after : measurements.before).tally;
        if (!channels || tally.channels.empty()) {
            chart.curves.push_back({Curve::Channel::Luminance, after, binned(tally.luminance)});
            continue;
        }
        for (std::size_t index = 0; index < tally.channels.size(); ++index)
            chart.curves.push_back(
                {Curve::channelOfPlane(static_cast<int>(index), 3), after, binned(tally.channels[index])});
    }
    for (const Curve& curve : chart.curves) {
        const std::vector bins(curve.values.begin(), curve.values.end());
        chart.top = std::max(chart.top, logarithmic ? std::ranges::max(bins) : heightWithoutSpikes(bins));
    }
    if (const std::optional<Figures>& figures = measurements.after.figures) {
        chart.clippedLow = clippedChannels(figures->clippedLow);
        chart.clippedHigh = clippedChannels(figures->clippedHigh);
    }
    // A bin of one pixel still rises above the floor of a logarithmic chart.
    chart.bottom = logarithmic ? 0.5 : 0;
    chart.top *= logarithmic ? 2 : 1.08;
    return chart;
}

ChartData profileChart(const LineProfile& profile)
{
    ChartData chart{.kind = ChartData::Kind::Profile, .width = profile.length};
    double lowest = INFINITY;
    double highest = -lowest;
    for (const bool after : {false, true}) {
        Curve curve{.after = after};
        for (const std::optional<double>& value : after ? profile.after : profile.before) {
            curve.values << value.value_or(NAN);
            lowest = std::min(lowest, value.value_or(lowest));
            highest = std::max(highest, value.value_or(highest));
        }
        chart.curves.push_back(curve);
    }
    if (lowest > highest)
        lowest = highest = 0;
    const double margin = std::max(2 * profile.levelWidth, (highest - lowest) / 10);
    chart.bottom = lowest < 0 ? lowest - margin : std::max(0.0, lowest - margin);
    chart.top = highest + margin;
    return chart;
}

ChartData waveformChart(std::shared_ptr<const Waveforms> waveforms)
{
    return {.kind = ChartData::Kind::Waveform,
            .left = waveforms->before.planes == 1 ? 1.0 * waveforms->rect.x : 0,
            .width = 1.0 * waveforms->before.columns() * waveforms->columnWidth * waveforms->before.planes,
            .bottom = waveforms->range.low,
            .top = waveforms->range.high,
            .waveforms = std::move(waveforms)};
}

ChartData noiseByBrightnessChart(const BeforeAndAfter& measurements)
{
    const auto [low, high] = measurements.before.range;
    ChartData chart{.kind = ChartData::Kind::NoiseByBrightness,
                    .left = low,
                    .width = high - low,
                    .levelWidth = (high - low) / 255};
    addNoiseCurves(chart, measurements, [&](const NoiseProfile& profile, bool isAfter) {
        // So that a picture of one brightness shows a dash, and not a lone point.
        constexpr double reach = 4;
        const std::vector<NoisePoint> points =
            noiseByBrightness(profile, measurements.before.format.colourCount());
        Curve curve{.after = isAfter};
        for (int level = 0; level <= 255; ++level)
            curve.values << (points.empty() ? 0 : deviationAt(points, level, reach));
        chart.curves.push_back(curve);
    });
    return chart;
}

ChartData noiseSpectrumChart(const BeforeAndAfter& measurements)
{
    constexpr int steps = 16;
    constexpr double step = 0.5 / steps;
    const int colours = measurements.before.format.colourCount();
    ChartData chart{.kind = ChartData::Kind::NoiseSpectrum, .left = step, .width = (steps - 1) * step};
    addNoiseCurves(chart, measurements, [&](const NoiseProfile& profile, bool isAfter) {
        const auto add = [&](NoiseKind kind, Curve::Channel channel) {
            const std::vector<NoisePoint> points = noiseSpectrum(profile, colours, kind);
            Curve curve{channel, isAfter};
            for (int index = 1; index <= steps; ++index)
                curve.values << deviationAt(points, index * step, 0);
            chart.curves.push_back(curve);
        };
        add(NoiseKind::Luminance, Curve::Channel::Luminance);
        if (colours == 3)
            add(NoiseKind::Colour, Curve::Channel::Colour);
    });
    return chart;
}

} // namespace satin::gui
