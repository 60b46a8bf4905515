#include "picture/value_range.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/rounding.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/vectorised.h"

#include <array>
#include <charconv>
#include <cmath>
#include <mutex>

namespace satin {
namespace {

/// Percentiles are taken from about so many samples.
constexpr std::int64_t mostSampled = 1 << 18;
/// The middle 99% of the values leave out one in so many at each end.
constexpr int tailOneIn = 200;
constexpr double quarterOfSixteenBits = 1 << 14;
/// The widest range in which a ground's noise has levels enough to be filtered.
constexpr double grainsInRange = 4096;

/// Odd, so that it does not fall in step with a mosaic or with interlacing.
int sampledRowStep(Size size)
{
    return static_cast<int>(size.area() / mostSampled) | 1;
}

/// What is left without the lowest and the highest share of the values, of which there is at least one.
ValueRange middleOf(std::vector<double>& values, int oneIn)
{
    constexpr std::size_t fewestToTrim = 16;
    const auto trimmed = static_cast<std::ptrdiff_t>(
        values.size() < fewestToTrim ? 0 : piecesOf<std::size_t>(values.size(), oneIn));
    // For so short a tail, a heap is several times quicker than a selection.
    const auto endOfTail = [&](auto order) {
        std::ranges::partial_sort(values, values.begin() + trimmed + 1, order);
        return values[trimmed];
    };
    return {endOfTail(std::less()), endOfTail(std::greater())};
}

/// The values of a row's colours, without its other channels.
void readColours(const Samples& samples, int y, std::vector<double>& values)
{
    const SampleFormat& format = samples.format();
    values.resize(samples.rowSamples());
    samples.readValues(y, values);
    if (format.channels == format.colours)
        return;
    std::size_t kept = 0;
    for (std::size_t pixel = 0; pixel < values.size(); pixel += format.channels) {
        for (int colour = 0; colour < format.colours; ++colour)
            values[kept++] = values[pixel + colour];
    }
    values.resize(kept);
}

/// Those of some rows that are finite.
std::vector<double> sampledColours(const Samples& samples)
{
    std::vector<double> sampled;
    std::vector<double> row;
    for (int y = 0; y < samples.size().height; y += sampledRowStep(samples.size())) {
        readColours(samples, y, row);
        std::ranges::copy_if(row, std::back_inserter(sampled),
                             [](double value) { return std::isfinite(value); });
    }
    return sampled;
}

/// Widens `found` to the finite values that lie within the fences.
ValueRange widenedTo(ValueRange found, std::span<const double> values, ValueRange fences)
{
    const auto widens = [&](double value) {
        return !found.contains(value) && fences.contains(value) && std::isfinite(value);
    };
    // Few rows have any, and counting them becomes vector code.
    if (std::ranges::count_if(values, widens) == 0)
        return found;
    for (const double value : values) {
        if (widens(value))
            found = {std::min(found.low, value), std::max(found.high, value)};
    }
    return found;
}

/// The same for all the colours, on all cores.
ValueRange widenedToColours(ValueRange found, const Samples& samples, ValueRange fences)
{
    std::mutex mutex;
    parallelRows(0, samples.size().height, samples.size().width, [&](int top, int bottom) {
        std::vector<double> row;
        std::unique_lock lock(mutex);
        ValueRange own = found;
        lock.unlock();
        for (int y = top; y < bottom; ++y) {
            readColours(samples, y, row);
            own = vectorised<widenedTo>(own, row, fences);
        }
        lock.lock();
        found = {std::min(found.low, own.low), std::max(found.high, own.high)};
    });
    return found;
}

/// How far the middle half of the values spreads, if nine in ten lie close to it: a ground with its noise.
double grainOf(std::vector<double>& values)
{
    const auto valueAt = [&values](std::size_t twentieths) {
        const auto place = values.begin() + static_cast<std::ptrdiff_t>(values.size() * twentieths / 20);
        std::ranges::nth_element(values, place);
        return *place;
    };
    if (values.empty())
        return HUGE_VAL;
    const double grain = valueAt(15) - valueAt(5);
    // Resampling leaves a flat colour uneven in its last bits.
    const bool isNoise = grain > std::abs(valueAt(10)) * 0x1p-20;
    return isNoise && valueAt(18) - valueAt(1) < grainsInRange / 2 * grain ? grain : HUGE_VAL;
}

bool suitsUnitRange(ValueRange found)
{
    // Fluxes and the like would all become level 0.
    const bool isLostInBlack = found.high > found.low && found.high < 1.0 / 65'535;
    // Sharpening and lossy compression take a picture's floats a little past black and white.
    const double slack = (found.high - found.low) / 20;
    return !isLostInBlack && found.low >= -slack && found.high <= 1 + slack;
}

} // namespace

ValueRange parseRange(std::string_view text)
{
    const std::vector<std::string_view> ends = split(text, ',');
    const std::optional<double> low = parseDecimal(ends.front());
    const std::optional<double> high = parseDecimal(ends.back());
    if (ends.size() != 2 || !low || !high || *low >= *high || !std::isfinite(*high - *low))
        throw Error(Error::Kind::Usage,
                    Message("range-value",
                            "the range must be LOW,HIGH with LOW below HIGH, such as 0,4095, not \"%1\"",
                            text));
    return {*low, *high};
}

void parseRangeInto(Interpretation& interpretation, std::string_view text)
{
    interpretation.keepsTypeRange = isSameName(text, "type");
    interpretation.range = interpretation.keepsTypeRange ? std::nullopt : std::optional(parseRange(text));
}

Planes parsePlanes(std::string_view text)
{
    if (!isSameName(text, "colours") && !isSameName(text, "pages"))
        throw Error(Error::Kind::Usage,
                    Message("planes-value", "the planes must be colours or pages, not \"%1\"", text));
    return isSameName(text, "pages") ? Planes::Pages : Planes::Colours;
}

std::vector<std::pair<std::string, std::string>> settingsOf(const Interpretation& interpretation)
{
    const auto exactly = [](double value) {
        std::array<char, 32> text{};
        return std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr);
    };
    const auto& [range, keepsTypeRange, planes] = interpretation;
    std::vector<std::pair<std::string, std::string>> settings;
    if (range || keepsTypeRange)
        settings.emplace_back("range", range ? exactly(range->low) + ',' + exactly(range->high) : "type");
    if (planes)
        settings.emplace_back("planes", planes == Planes::Pages ? "pages" : "colours");
    return settings;
}

std::string formatValue(double value)
{
    constexpr int figures = 7;
    constexpr double largestWhole = 1e15;
    if (value == std::trunc(value) && std::abs(value) < largestWhole)
        return std::to_string(std::llround(value));
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, figures)
                .ptr};
}

ValueRange fullRangeOf(const SampleFormat& format)
{
    if (isFloat(format.type))
        return {0, 1};
    const double count = format.levelCount != 0 ? format.levelCount : std::ldexp(1, bitsOf(format.type));
    const double lowest = isSignedInteger(format.type) ? -count / 2 : 0;
    const double first = format.zero + format.scale * lowest;
    const double last = format.zero + format.scale * (lowest + count - 1);
    return {std::min(first, last), std::max(first, last)};
}

bool needsMeasuredRange(const SampleFormat& format)
{
    return isFloat(format.type) || bitsOf(format.type) > 16;
}

void RangeSurvey::add(const Samples& page)
{
    std::vector<double> sampled = sampledColours(page);
    // An outlier lies further from the middle 99% than those are wide. Data that is one value nearly
    // everywhere has none.
    const ValueRange middle = sampled.empty() ? ValueRange{0, 0} : middleOf(sampled, tailOneIn);
    const double reach = middle.high > middle.low ? middle.high - middle.low : HUGE_VAL;
    const ValueRange fences{middle.low - reach, middle.high + reach};
    const ValueRange found =
        widenedToColours(m_found.value_or(ValueRange{HUGE_VAL, -HUGE_VAL}), page, fences);
    if (found.low <= found.high)
        m_found = found;
    if (const double grain = needsMeasuredRange(page.format()) ? grainOf(sampled) : HUGE_VAL;
        grain < HUGE_VAL)
        m_grounds = {std::min(m_grounds.low, middle.low - 4 * grain),
                     std::max(m_grounds.high, middle.low + grainsInRange * grain)};
    else
        m_grounds = {-HUGE_VAL, HUGE_VAL};
}

ValueRange RangeSurvey::rangeFor(const SampleFormat& format, SixteenBits kind) const
{
    const ValueRange wide = wideRangeFor(format, kind);
    if (!m_found || (m_grounds.high - m_grounds.low) * 4 > wide.high - wide.low)
        return wide;
    return {std::max(m_found->low, m_grounds.low), std::min(m_found->high, m_grounds.high)};
}

ValueRange RangeSurvey::wideRangeFor(const SampleFormat& format, SixteenBits kind) const
{
    const ValueRange full = fullRangeOf(format);
    const ValueRange found = m_found.value_or(full);
    if (isFloat(format.type) ? suitsUnitRange(found) : found.high - found.low > (full.high - full.low) / 4)
        return full;
    if (!needsMeasuredRange(format) && (found.low == found.high || (kind == SixteenBits::MeasurementsIfDark &&
                                                                    found.high >= quarterOfSixteenBits)))
        return full;
    if (found.low == found.high)
        return {found.low - std::abs(found.low) - 1, found.low + std::abs(found.low) + 1};
    // The width must be finite too.
    constexpr double largest = std::numeric_limits<double>::max() / 4;
    return {std::clamp(found.low, -largest, largest / 2), std::clamp(found.high, -largest / 2, largest)};
}

ValueRange usedLevels(const View& pixels, int oneIn)
{
    const PixelFormat format = pixels.format;
    std::vector<double> levels;
    for (int y = 0; y < pixels.size.height; y += sampledRowStep(pixels.size)) {
        for (int x = 0; x < pixels.size.width; ++x) {
            const bool isVisible = !format.hasAlpha() || pixels.sample({x, y}, format.colourCount()) != 0;
            for (int channel = 0; isVisible && channel < format.colourCount(); ++channel)
                levels.push_back(pixels.sample({x, y}, channel));
        }
    }
    return levels.empty() ? ValueRange{0, static_cast<double>(format.maximum())} : middleOf(levels, oneIn);
}

bool fillTheirRange(const View& pixels, SixteenBits kind)
{
    const ValueRange middle = usedLevels(pixels, tailOneIn);
    return middle.high - (kind == SixteenBits::MeasurementsIfDark ? 0 : middle.low) > quarterOfSixteenBits;
}

} // namespace satin
