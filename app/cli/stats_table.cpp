#include "cli/stats_table.h"

#include "base/text.h"
#include "cli/plain_text.h"

#include <algorithm>
#include <array>

namespace satin::cli {
namespace {

constexpr std::size_t sketchColumns = 64;
constexpr std::size_t lines = 5;
constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

std::string drawn(const Histogram& histogram, ValueRange range)
{
    std::array<std::uint64_t, sketchColumns> counts{};
    for (std::size_t level = 0; level < histogram.size(); ++level)
        counts.at(level * sketchColumns / histogram.size()) += histogram[level];
    // One spike, such as a white ground, must not flatten the rest.
    auto sorted = counts;
    std::ranges::sort(sorted, std::greater());
    const std::uint64_t full = sorted[1] > 0 ? std::min(sorted[0], 2 * sorted[1]) : sorted[0];

    constexpr std::uint64_t steps = blocks.size() - 1;
    std::string text;
    for (std::size_t line = lines; line-- > 0;) {
        std::string row = "  ";
        for (const std::uint64_t count : counts) {
            const std::uint64_t height = (count * lines * steps + full - 1) / full;
            row += blocks.at(std::clamp(height, line * steps, (line + 1) * steps) - line * steps);
        }
        text += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    const std::string low = formatValue(range.low);
    const std::string high = formatValue(range.high);
    return text + "  " + low + std::string(sketchColumns - low.size() - high.size(), ' ') + high + "\n";
}

/// A few clipped pixels must not read as none.
std::string percentage(double share)
{
    constexpr double least = 0.0001;
    return (share > 0 && share < least ? "<" + fixed(100 * least, 2) : fixed(100 * share, 2)) + "%";
}

std::string percentages(const std::array<double, 3>& shares)
{
    return joined({percentage(shares[0]), percentage(shares[1]), percentage(shares[2])}, ", ");
}

std::vector<std::vector<std::string>> rowsOf(const PictureStatistics& statistics, const Figures& figures)
{
    using std::to_string;
    const Values& values = statistics.values;
    // Two places would say nothing of measurements in a narrow range.
    const auto average = [&](double value) {
        return statistics.range.high - statistics.range.low < 255 ? formatValue(value) : fixed(value, 2);
    };
    std::vector<std::string> means;
    means.reserve(values.channelMeans.size());
    for (const double mean : values.channelMeans)
        means.push_back(average(mean));
    std::vector<std::vector<std::string>> rows{
        {"  Pixels", to_string(statistics.pixels)},
        {"  Mean", average(values.mean)},
        {"  Standard deviation", average(values.stddev)},
        {"  Min, median, max",
         joined({formatValue(values.min), formatValue(values.median), formatValue(values.max)}, ", ")},
        {"  Percentiles 1, 5, 95, 99", joined({formatValue(values.p1), formatValue(values.p5),
                                               formatValue(values.p95), formatValue(values.p99)},
                                              ", ")},
        {"  Clipped",
         percentage(figures.clippedBlack) + " black, " + percentage(figures.clippedWhite) + " white"},
    };
    if (means.size() > 1) {
        rows.push_back({"  Red, green, blue at the top", percentages(figures.clippedHigh)});
        rows.push_back({"  Red, green, blue at zero", percentages(figures.clippedLow)});
        rows.push_back({"  Mean red, green, blue", joined(means, ", ")});
    }
    rows.push_back({"  Entropy", fixed(figures.entropy, 2) + " bits"});
    if (const std::optional<LightFigures>& light = statistics.light) {
        const auto amount = [&](double value) {
            return light->candelasAtOne ? fixed(value * *light->candelasAtOne, 2) + " cd/m2"
                                        : fixed(value, 4);
        };
        rows.push_back({"  Linear mean", amount(light->mean)});
        rows.push_back({"  Log-average", amount(light->logAverage)});
        if (light->candelasAtOne)
            rows.push_back({"  Brightest", amount(light->max)});
        rows.push_back({"  Range, 1% to 99%", fixed(light->stops, 2) + " stops"});
    }
    if (values.noise)
        rows.push_back({"  Noise", average(*values.noise)});
    return rows;
}

} // namespace

std::string statsTable(const std::string& name, Size imageSize, const PictureStatistics& statistics)
{
    using std::to_string;
    const PixelFormat format = statistics.format;
    const Rect region = statistics.region;
    std::string text = printable(name) + ": " + to_string(imageSize.width) + " x " +
                       to_string(imageSize.height) + ", " + to_string(format.bits()) + "-bit " +
                       (format.colourCount() == 1 ? "grey" : "RGB") +
                       (format.hasAlpha() ? " with alpha" : "");
    if (statistics.pageCount > 1)
        text += ", page " + to_string(statistics.page + 1) + " of " + to_string(statistics.pageCount);
    if (format.colourCount() > 1)
        text += ", weights " + statistics.weights.name();
    if (region != Rect::of(imageSize))
        text += ", region " + joined({to_string(region.x), to_string(region.y), to_string(region.width),
                                      to_string(region.height)},
                                     ",");
    if (statistics.isInsideMask)
        text += ", inside the mask";
    if (!statistics.figures)
        return text + "\n  Every pixel is transparent, so there is nothing to measure.\n";
    return text + "\n" + table(rowsOf(statistics, *statistics.figures)) + "\n" +
           drawn(statistics.tally.luminance, statistics.range);
}

} // namespace satin::cli
