#include "gui/charts/chart_table.h"

#include <cmath>

namespace satin::gui {
namespace {

/// Such as `before`, or `after_red`.
std::string columnName(bool isAfter, Curve::Channel channel)
{
    constexpr std::array suffixes{"", "_red", "_green", "_blue", "_colour"};
    return std::string(isAfter ? "after" : "before") + suffixes.at(static_cast<std::size_t>(channel));
}

/// A row for each column and level that has any pixels.
ChartTable waveformTable(const Waveforms& waveforms)
{
    const int planes = waveforms.before.planes;
    ChartTable table{planes == 1 ? "waveform" : "parade", {{"x"}, {"level"}}};
    for (const bool isAfter : {false, true}) {
        for (int plane = 0; plane < planes; ++plane)
            table.columns.push_back({columnName(isAfter, Curve::channelOfPlane(plane, planes))});
    }
    for (int column = 0; column < waveforms.before.columns(); ++column) {
        for (int level = 0; level < Waveform::levels; ++level) {
            std::vector<double> row{1.0 * waveforms.rect.x + column * waveforms.columnWidth,
                                    waveforms.range.low + (waveforms.range.high - waveforms.range.low) *
                                                              level / (Waveform::levels - 1)};
            for (const Waveform* waveform : {&waveforms.before, &waveforms.after}) {
                for (int plane = 0; plane < planes; ++plane)
                    row.push_back(waveform->counts[waveform->indexOf(column, plane, level)]);
            }
            if (std::all_of(row.begin() + 2, row.end(), [](double count) { return count == 0; }))
                continue;
            for (std::size_t index = 0; index < row.size(); ++index)
                table.columns[index].values.push_back(row[index]);
        }
    }
    return table;
}

ChartTable headingsOf(ChartData::Kind kind)
{
    switch (kind) {
    case ChartData::Kind::Profile:
        return {"profile", {{"distance"}}};
    case ChartData::Kind::NoiseByBrightness:
        return {"noise", {{"level"}}};
    case ChartData::Kind::NoiseSpectrum:
        return {"noise_spectrum", {{"frequency"}}};
    default:
        return {"histogram", {{"level"}}};
    }
}

} // namespace

ChartTable tableOf(const ChartData& chart)
{
    if (chart.waveforms)
        return waveformTable(*chart.waveforms);
    ChartTable table = headingsOf(chart.kind);
    const auto count = static_cast<int>(chart.curves.at(0).values.size());
    // A histogram's bin goes by its first level.
    const double step = chart.kind == ChartData::Kind::Histogram ? chart.levelsPerBin * chart.levelWidth
                                                                 : chart.width / (count - 1);
    for (int index = 0; index < count; ++index)
        table.columns.front().values.push_back(chart.left + index * step);
    for (const Curve& curve : chart.curves)
        table.columns.push_back(
            {columnName(curve.after, curve.channel), {curve.values.begin(), curve.values.end()}});
    return table;
}

} // namespace satin::gui
