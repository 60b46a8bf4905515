#include "sensor/recording.h"

#include "base/parallel.h"
#include "base/vectorised.h"
#include "storage/bytes.h"

namespace satin {
namespace {

/// Each becomes the mean of the working ones of its colour around it.
void mendBadSites(Samples& samples, const SensorLevels& levels)
{
    const Rect all = Rect::of(samples.size());
    std::vector<bool> isBad(all.area());
    const auto indexOf = [&](Point site) { return static_cast<std::size_t>(site.y) * all.width + site.x; };
    for (const Rect listed : levels.badSites) {
        const Rect sites = listed.intersected(all);
        for (int y = sites.y; y < sites.bottom(); ++y)
            std::fill_n(isBad.begin() + static_cast<std::ptrdiff_t>(indexOf({sites.x, y})), sites.width,
                        true);
    }
    auto* values = reinterpret_cast<std::uint16_t*>(samples.row(0));
    const auto works = [&](std::size_t index) { return !isBad[index] && values[index] != levels.badValue; };
    for (std::size_t index = 0; index < isBad.size(); ++index) {
        if (works(index))
            continue;
        int sum = 0;
        int count = 0;
        for (int around = 0; around < 9; ++around) {
            const Rect other{static_cast<int>(index % all.width) + around % 3 * 2 - 2,
                             static_cast<int>(index / all.width) + around / 3 * 2 - 2, 1, 1};
            if (all.contains(other) && works(indexOf(other.origin()))) {
                sum += values[indexOf(other.origin())];
                ++count;
            }
        }
        if (count > 0)
            values[index] = static_cast<std::uint16_t>((sum + count / 2) / count);
    }
}

void correctRow(const SensorLevels& levels, int y, int channels, std::span<float> row)
{
    const bool isMosaic = levels.filters.isMosaic();
    for (const Correction& correction : levels.corrections) {
        const Rect& area = correction.area;
        if (y < area.y || y >= area.bottom() || (y - area.y) % correction.pitch.height != 0)
            continue;
        const Correction::RowChange change = correction.changeOfRow(y);
        for (int x = area.x; x < std::min(area.right(), levels.area.width); x += correction.pitch.width) {
            for (int channel = 0; channel < channels; ++channel) {
                const int plane =
                    isMosaic && correction.isAfterDemosaic ? levels.filters.at({x, y}) : channel;
                if (plane >= correction.firstPlane && plane - correction.firstPlane < correction.planeCount)
                    row[x * channels + channel] = change(row[x * channels + channel], x, plane);
            }
        }
    }
}

/// What the corrections make of white.
Shading shadingOf(SensorLevels levels, int channels)
{
    std::erase_if(levels.corrections, std::not_fn(&Correction::isShading));
    constexpr int knots = Shading::knots;
    constexpr int side = 3;
    const Size size = levels.area.size();
    if (levels.corrections.empty() || std::min(size.width, size.height) < side)
        return {};
    const bool isMosaic = levels.filters.isMosaic();
    Shading shading{std::vector<Colour>(std::size_t{knots} * knots, Colour{1, 1, 1})};
    for (int line = 0; line < knots * side; ++line) {
        const int y = (size.height - side) * (line / side) / (knots - 1) + line % side;
        std::vector<float> row(static_cast<std::size_t>(size.width) * channels, 1);
        correctRow(levels, y, channels, row);
        for (int column = 0; column < knots * side; ++column) {
            const int x = (size.width - side) * (column / side) / (knots - 1) + column % side;
            for (int colour = 0; colour < 3; ++colour) {
                const float factor = row[x * channels + colour % channels];
                if ((!isMosaic || levels.filters.at({x, y}) == colour) && factor > 1.0F / 16 && factor < 64)
                    shading.factors[line / side * knots + column / side][colour] = factor;
            }
        }
    }
    return shading;
}

/// For one row: a number for each of its samples.
using RowOfFloats = std::vector<float>;

template <typename Stored>
void normalise(const Stored* stored, std::span<const float> linearisation, const RowOfFloats& blacks,
               float rowBlack, const RowOfFloats& scales, float top, RowOfFloats& row)
{
    for (std::size_t index = 0; index < row.size(); ++index)
        row[index] = stored[index];
    if constexpr (std::is_integral_v<Stored>) {
        for (std::size_t index = 0; index < row.size() && !linearisation.empty(); ++index)
            row[index] = linearisation[std::min<std::size_t>(stored[index], linearisation.size() - 1)];
    }
    for (std::size_t index = 0; index < row.size(); ++index)
        row[index] = std::min(std::max(-1.0F, (row[index] - blacks[index] - rowBlack) * scales[index]), top);
}

/// A mosaic's sample goes into all three channels.
void storeLight(const RowOfFloats& row, const RowOfFloats& gains, bool isMosaic, std::uint16_t* target)
{
    if (isMosaic) {
        for (std::size_t index = 0; index < row.size(); ++index)
            target[3 * index] = target[3 * index + 1] = target[3 * index + 2] =
                sampleOfLight(row[index] * gains[index]);
    } else {
        for (std::size_t index = 0; index < row.size(); ++index)
            target[index] = sampleOfLight(row[index] * gains[index]);
    }
}

/// `valueAt(site, channel)` for so many rows, after which it repeats.
template <typename Function>
std::vector<RowOfFloats> rowsOf(Size size, int channels, const Function& valueAt)
{
    std::vector<RowOfFloats> rows(size.height, RowOfFloats(static_cast<std::size_t>(size.width) * channels));
    for (int y = 0; y < size.height; ++y) {
        for (int index = 0; index < size.width * channels; ++index)
            rows[y][index] = static_cast<float>(valueAt(Point{index / channels, y}, index % channels));
    }
    return rows;
}

float entryOf(const std::vector<float>& values, std::size_t index)
{
    return index < values.size() ? values[index] : 0;
}

void fillLight(const Samples& samples, const SensorLevels& levels, Colour gains, const MutableView& target)
{
    const int channels = samples.format().channels;
    const Rect& area = levels.area;
    const Size period = levels.blackPeriod;
    const bool isMosaic = levels.filters.isMosaic();
    const auto blacks = rowsOf({area.width, period.height}, channels, [&](Point site, int channel) {
        return entryOf(levels.blacks, (site.y * period.width + site.x % period.width) * channels + channel) +
               entryOf(levels.columnBlacks, site.x);
    });
    const auto highest = [](const std::vector<float>& values) {
        return values.empty() ? 0 : std::ranges::max(values);
    };
    const float black = highest(levels.blacks) + highest(levels.columnBlacks) + highest(levels.rowBlacks);
    if (!std::ranges::all_of(levels.whites, [black](double white) { return white > black; }))
        refuseDamaged(Message("damage-raw-levels", "its white level is not above its black level"));
    const auto scales = rowsOf({area.width, 1}, channels,
                               [&](Point, int channel) { return 1 / (levels.whites[channel] - black); });
    const auto balance = rowsOf({area.width, ColourFilters::side}, channels, [&](Point site, int channel) {
        return gains[isMosaic ? levels.filters.at(site) : channel];
    });

    parallelRows(0, area.height, area.width, [&](int top, int bottom) {
        RowOfFloats row(scales.front().size());
        for (int y = top; y < bottom; ++y) {
            const auto take = [&]<typename Stored>(Stored) {
                vectorised<normalise<Stored>>(
                    reinterpret_cast<const Stored*>(samples.row(area.y + y)) + area.x * channels,
                    levels.linearisation, blacks[y % period.height], entryOf(levels.rowBlacks, y),
                    scales.front(), static_cast<float>(levels.saturation), row);
            };
            samples.format().type == SampleType::Float ? take(0.0F) : take(std::uint16_t{});
            correctRow(levels, y, channels, row);
            vectorised<storeLight>(row, balance[y % ColourFilters::side], isMosaic,
                                   target.row<std::uint16_t>(y));
        }
    });
}

} // namespace

SensorLight lightOf(Samples samples, const SensorLevels& levels, Camera camera)
{
    const bool isMosaic = levels.filters.isMosaic();
    const int channels = samples.format().channels;
    if ((!levels.badSites.empty() || levels.badValue) && channels == 1 &&
        samples.format().type == SampleType::UInt16)
        mendBadSites(samples, levels);

    const bool isGrey = !isMosaic && channels == 1;
    const Colour neutral = isGrey ? Colour{1, 1, 1} : camera.neutral;
    SensorLight light{Image(levels.area.size(), {isGrey ? Channels::Grey : Channels::Rgb, Depth::Sixteen}),
                      levels.filters, !isMosaic, std::move(camera)};
    light.shading = shadingOf(levels, channels);
    // Strong gains leave less for white, so that nothing is clipped.
    const double strongest =
        std::ranges::max(neutral) / std::ranges::min(neutral) * light.shading.extremes().second;
    light.unit = std::min(1.0, mostLight / strongest);
    Colour gains{};
    for (int colour = 0; colour < 3; ++colour) {
        gains[colour] = light.unit * std::ranges::max(neutral) / neutral[colour];
        light.whites[colour] = gains[colour] * levels.saturation;
    }
    light.pixels.expectWriting(light.pixels.bounds());
    fillLight(samples, levels, gains, light.pixels.edit());
    return light;
}

} // namespace satin
