#include "io/statistics_text.h"

#include "base/text.h"
#include "io/common/unicode.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace satin::io {
namespace {

using Json = nlohmann::ordered_json;

/// Everything that is one value, in the order of the CSV columns. What is absent is null.
Json scalarsOf(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    const Figures figures = statistics.figures.value_or(Figures{});
    const auto known = [&](auto value) { return statistics.figures ? Json(value) : Json(); };
    const Values& values = statistics.values;
    const auto level = [&](double value) {
        constexpr double largestWhole = 1e15;
        return value == std::trunc(value) && std::abs(value) < largestWhole ? known(std::llround(value))
                                                                            : known(value);
    };
    const auto optional = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    const auto channelMean = [&](std::size_t channel) {
        return values.channelMeans.empty() ? Json()
                                           : Json(values.channelMeans[channel % values.channelMeans.size()]);
    };
    return {
        {"input", validUtf8(input)},
        {"width", imageSize.width},
        {"height", imageSize.height},
        {"depth", statistics.format.bits()},
        {"channels", statistics.format.channelCount()},
        {"pixels", statistics.pixels},
        {"mean", known(values.mean)},
        {"stddev", known(values.stddev)},
        {"min", level(values.min)},
        {"max", level(values.max)},
        {"median", level(values.median)},
        {"p1", level(values.p1)},
        {"p5", level(values.p5)},
        {"p95", level(values.p95)},
        {"p99", level(values.p99)},
        {"entropy", known(figures.entropy)},
        {"clipped_black", known(figures.clippedBlack)},
        {"clipped_white", known(figures.clippedWhite)},
        {"mean_red", channelMean(0)},
        {"mean_green", channelMean(1)},
        {"mean_blue", channelMean(2)},
        {"linear_mean", optional(figures.linearMean)},
        {"noise", optional(values.noise)},
        {"weights", statistics.weights.name()},
        {"region_x", statistics.region.x},
        {"region_y", statistics.region.y},
        {"region_width", statistics.region.width},
        {"region_height", statistics.region.height},
        {"page", statistics.page + 1},
        {"pages", statistics.pageCount},
        {"range_low", statistics.range.low},
        {"range_high", statistics.range.high},
    };
}

} // namespace

std::string statisticsJson(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    Json json = scalarsOf(input, imageSize, statistics);
    json["histogram"] = statistics.tally.luminance;
    json["channel_histograms"] = statistics.tally.channels;
    return json.dump() + "\n";
}

std::string statisticsCsvHeader()
{
    std::vector<std::string> names;
    const Json columns = scalarsOf("", {}, {});
    for (const auto& column : columns.items())
        names.push_back(column.key());
    return joined(names, ",") + "\n";
}

std::string statisticsCsvRow(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    std::vector<std::string> fields;
    for (const Json& value : scalarsOf(input, imageSize, statistics))
        fields.push_back(value.is_string() ? csvText(value.get<std::string>())
                         : value.is_null() ? ""
                                           : value.dump());
    return joined(fields, ",") + "\n";
}

std::string csvText(std::string_view text)
{
    // Quotes do not stop a spreadsheet from running a formula; an apostrophe in front does.
    const bool formula = trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    std::string field = (formula ? "'" : "") + validUtf8(text);
    if (field.find_first_of(",;\"\t\r\n") == std::string::npos)
        return field;
    std::string quoted = "\"";
    for (const char letter : field)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + "\"";
}

} // namespace satin::io
