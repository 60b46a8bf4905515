#include "figures/figure_report.h"

#include "figures/statistics_text.h"
#include "recipes/recipe.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace satin {
namespace {

/// Calls `take(fields, tally)` for before and after of each entry.
template <typename Take>
void forEachRow(const FigureReport& report, const Take& take)
{
    const Json settings = editJson(report.edit);
    for (const auto& [mark, figures] : report.entries) {
        for (const bool isAfter : {false, true}) {
            const PictureStatistics& statistics = isAfter ? figures.after : figures.before;
            Json fields = statisticsFields(report.picture + (isAfter ? " (after)" : " (before)"), report.size,
                                           statistics);
            fields["mark"] = mark.empty() ? Json() : Json(mark);
            fields["psnr"] = isAfter ? numberOf(figures.psnr.value_or(NAN)) : Json();
            fields["settings"] = isAfter ? settings : Json();
            take(fields, statistics.tally);
        }
    }
}

} // namespace

std::string reportJson(const FigureReport& report)
{
    std::string text;
    forEachRow(report,
               [&](const Json& fields, const Tally& tally) { text += jsonWithHistograms(fields, tally); });
    for (const ChartTable& chart : report.charts) {
        Json json{{"chart", chart.name}};
        for (const auto& [name, values] : chart.columns)
            std::ranges::transform(values, std::back_inserter(json[name] = Json::array()), numberOf);
        text += jsonLineOf(json);
    }
    return text;
}

std::string reportCsv(const FigureReport& report)
{
    std::string text;
    forEachRow(report, [&](const Json& fields, const Tally&) {
        text += (text.empty() ? csvHeaderOf(fields) : "") + csvRowOf(fields);
    });
    for (const ChartTable& chart : report.charts)
        text += "\n" + chartCsv(chart);
    return text;
}

std::string chartCsv(const ChartTable& chart)
{
    Json row = Json::object();
    for (const ChartTable::Column& column : chart.columns)
        row[column.name] = nullptr;
    std::string text = csvHeaderOf(row);
    for (std::size_t index = 0; index < chart.columns.at(0).values.size(); ++index) {
        for (const auto& [name, values] : chart.columns)
            row[name] = numberOf(values.at(index));
        text += csvRowOf(row);
    }
    return text;
}

} // namespace satin
