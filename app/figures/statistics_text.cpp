#include "figures/statistics_text.h"

#include "base/text.h"
#include "storage/unicode.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace satin {

Json numberOf(double value)
{
    if (!std::isfinite(value))
        return {};
    constexpr double largestWhole = 1e15;
    return value == std::trunc(value) && std::abs(value) < largestWhole ? Json(std::llround(value))
                                                                        : Json(value);
}

Json statisticsFields(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    const Figures figures = statistics.figures.value_or(Figures{});
    const auto known = [&](const auto& value) { return statistics.figures ? Json(value) : Json(); };
    const Values& values = statistics.values;
    const auto level = [&](double value) { return known(numberOf(value)); };
    const auto optional = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    const auto channelMean = [&](std::size_t channel) {
        return values.channelMeans.empty() ? Json()
                                           : Json(values.channelMeans[channel % values.channelMeans.size()]);
    };
    const LightFigures light = statistics.light.value_or(LightFigures{});
    const auto linear = [&](double value) { return statistics.light ? Json(value) : Json(); };
    const auto candelas = [&](double value) {
        return light.candelasAtOne ? Json(value * *light.candelasAtOne) : Json();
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
        {"clipped_high_red", known(figures.clippedHigh[0])},
        {"clipped_high_green", known(figures.clippedHigh[1])},
        {"clipped_high_blue", known(figures.clippedHigh[2])},
        {"clipped_low_red", known(figures.clippedLow[0])},
        {"clipped_low_green", known(figures.clippedLow[1])},
        {"clipped_low_blue", known(figures.clippedLow[2])},
        {"log_average", linear(light.logAverage)},
        {"linear_p1", linear(light.p1)},
        {"linear_p99", linear(light.p99)},
        {"range_stops", linear(light.stops)},
        {"mean_cd_m2", candelas(light.mean)},
        {"log_average_cd_m2", candelas(light.logAverage)},
        {"max_cd_m2", candelas(light.max)},
        {"inside_mask", statistics.isInsideMask},
    };
}

std::string jsonWithHistograms(Json fields, const Tally& tally)
{
    fields["histogram"] = tally.luminance;
    fields["channel_histograms"] = tally.channels;
    return jsonLineOf(fields);
}

std::string csvHeaderOf(const Json& fields)
{
    return joined(keysOf(fields), ",") + "\n";
}

std::string csvRowOf(const Json& fields)
{
    std::vector<std::string> texts;
    for (const Json& value : fields) {
        if (value.is_null())
            texts.emplace_back();
        else if (value.is_structured())
            texts.push_back(csvText(trimmed(jsonLineOf(value))));
        else
            texts.push_back(value.is_string() ? csvText(value.get<std::string>()) : value.dump());
    }
    return joined(texts, ",") + "\n";
}

std::string statisticsJson(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    return jsonWithHistograms(statisticsFields(input, imageSize, statistics), statistics.tally);
}

std::string statisticsCsvHeader()
{
    return csvHeaderOf(statisticsFields("", {}, {}));
}

std::string statisticsCsvRow(std::string_view input, Size imageSize, const PictureStatistics& statistics)
{
    return csvRowOf(statisticsFields(input, imageSize, statistics));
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

} // namespace satin
