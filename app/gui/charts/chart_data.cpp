#include "gui/charts/chart_data.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace satin::gui {
namespace {

struct Charts {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Charts)
};

constexpr int binCount = 256;

QList<double> binned(const Histogram& histogram)
{
    QList<double> bins(binCount, 0.0);
    for (std::size_t level = 0; level < histogram.size(); ++level)
        bins[static_cast<qsizetype>(level * binCount / histogram.size())] +=
            static_cast<double>(histogram[level]);
    return bins;
}

/// The tallest bin that is no spike. A spike, such as a blown sky, towers over the eighth tallest.
double heightToShow(QList<double> bins, bool logarithmic)
{
    constexpr int rank = 7;
    constexpr double towering = 2.5;
    std::sort(bins.begin(), bins.end(), std::greater());
    if (logarithmic || bins[rank] == 0)
        return bins[0];
    return *std::lower_bound(bins.begin(), bins.end(), towering * bins[rank], std::greater());
}

/// 950, 12.3k or 4.56M: three of them have to fit on one line.
QString shortCount(double count)
{
    if (count < 1e4)
        return QLocale().toString(count, 'f', 0);
    return count < 999'500 ? QLocale().toString(count / 1e3, 'g', 3) + u'k'
                           : QLocale().toString(count / 1e6, 'g', 3) + u'M';
}

} // namespace

QString ChartData::readOut(double share) const
{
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
    else if (levelsPerBin > 1)
        place += QStringLiteral("–%1").arg(valueAt((index + 1) * levelsPerBin - 1));
    return QStringLiteral("%1:  %2 → %3").arg(place, before.join(u' '), after.join(u' '));
}

ChartData histogramChart(const Measurements& measurements, bool channels, bool logarithmic)
{
    const int maximum = measurements.before.format.maximum();
    const io::ValueRange range = measurements.before.range;
    ChartData chart{.left = range.low,
                    .width = range.high - range.low,
                    .logarithmic = logarithmic,
                    .levelsPerBin = (maximum + 1) / binCount,
                    .levelWidth = (range.high - range.low) / maximum};
    for (const bool after : {false, true}) {
        const Tally& tally = (after ? measurements.after : measurements.before).tally;
        if (!channels || tally.channels.empty()) {
            chart.curves.push_back({Curve::Channel::Luminance, after, binned(tally.luminance)});
            continue;
        }
        for (std::size_t index = 0; index < tally.channels.size(); ++index)
            chart.curves.push_back(
                {static_cast<Curve::Channel>(index + 1), after, binned(tally.channels[index])});
    }
    for (const Curve& curve : chart.curves)
        chart.top = std::max(chart.top, heightToShow(curve.values, logarithmic));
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

} // namespace satin::gui
