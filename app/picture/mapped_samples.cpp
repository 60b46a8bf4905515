#include "picture/mapped_samples.h"

#include "base/parallel.h"
#include "base/vectorised.h"

#include <array>
#include <atomic>
#include <cmath>

namespace satin {
namespace {

/// One pixel of a row of values.
class Pixel {
public:
    Pixel(const double* values, const SampleFormat& format) : m_values(values), m_format(format) {}

    /// Where a file marks blanks by a number, a colour may have that number in one channel by chance.
    bool isBlank() const
    {
        const auto blanks = std::count_if(m_values, m_values + m_format.colours,
                                          [](double value) { return std::isnan(value); });
        return m_format.blank && !isFloat(m_format.type) ? blanks == m_format.colours : blanks > 0;
    }

    /// From 0 to 1.
    double alpha() const
    {
        if (!m_format.alpha)
            return 1;
        const ValueRange full = fullRangeOf(m_format);
        const double share = (valueOrBlank(*m_format.alpha) - full.low) / (full.high - full.low);
        return share > 0 ? std::min(share, 1.0) : 0;
    }

    /// What the stored colours have been multiplied by.
    double factor() const { return m_format.isPremultiplied && alpha() > 0 ? alpha() : 1; }
    double colour(int channel) const { return valueOrBlank(channel) / factor(); }

private:
    double valueOrBlank(int channel) const
    {
        return std::isnan(m_values[channel]) && m_format.blank
                   ? m_format.zero + m_format.scale * *m_format.blank
                   : m_values[channel];
    }

    const double* m_values;
    const SampleFormat& m_format;
};

/// The map from values to levels, as a small value that a loop can keep in registers.
struct LevelMap {
    ValueRange range;
    int white;
    bool isInverted;

    double unitsALevel() const { return (range.high - range.low) / white * (isInverted ? -1 : 1); }

    int operator()(double value) const
    {
        const double share = (value - range.low) / (range.high - range.low);
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): the share is not negative.
        const auto level = static_cast<int>((share > 0 ? std::min(share, 1.0) : 0) * white + 0.5);
        return isInverted ? white - level : level;
    }

    /// What to add to a value whose level has become `level`. It stays within the range, or as it is.
    double changeOf(double value, int level) const
    {
        const double wanted = (level - (*this)(value)) * unitsALevel();
        const double change = std::min(std::max(wanted, range.low - value), range.high - value);
        return range.contains(value) ? change : 0;
    }
};

/// NaN counts as outside.
bool areAllInside(std::span<const double> values, ValueRange range)
{
    return std::ranges::count_if(values, [range](double value) { return range.contains(value); }) ==
           std::ssize(values);
}

template <typename Sample>
void mapToLevels(std::span<const double> values, LevelMap levelOf, Sample* levels)
{
    for (std::size_t index = 0; index < values.size(); ++index)
        levels[index] = static_cast<Sample>(levelOf(values[index]));
}

template <typename Sample>
void replaceByChanges(std::span<double> values, LevelMap map, const Sample* levels)
{
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = map.changeOf(values[index], levels[index]);
}

/// Whether each sample is one channel of the pixels, and nothing else. Most data is so, and gets plain loops.
bool isOneToOne(const SampleFormat& samples, PixelFormat pixels)
{
    return !pixels.hasAlpha() && samples.channels == pixels.channelCount() && samples.mosaic.empty();
}

/// Calls `visit(y, values)` for the rows from `first` to just above `end`, on all cores.
template <typename Visit>
void forEachRow(const Samples& samples, int first, int end, const Visit& visit)
{
    parallelRows(first, end, samples.size().width, [&](int top, int bottom) {
        std::vector<double> values(samples.rowSamples());
        for (int y = top; y < bottom; ++y) {
            samples.readValues(y, values);
            visit(y, values);
        }
    });
}

/// For pixels of a mosaic that have their site's level in each channel. The two colours that a site lacks
/// become the mean of their sites around it. Its own stays, so what a filter does to that can go back into
/// the mosaic.
template <typename Sample>
void interpolateColours(const MutableView& pixels, const SampleFormat& format)
{
    const int channels = pixels.format.channelCount();
    const int width = pixels.size.width;
    const int height = pixels.size.height;
    parallelRows(0, height, width, [&](int top, int bottom) {
        for (Point site{0, top}; site.y < bottom;
             site = site.x + 1 < width ? Point{site.x + 1, site.y} : Point{0, site.y + 1}) {
            std::array<int, 3> sums{};
            std::array<int, 3> counts{};
            for (int y = std::max(site.y - 1, 0); y <= std::min(site.y + 1, height - 1); ++y) {
                for (int x = std::max(site.x - 1, 0); x <= std::min(site.x + 1, width - 1); ++x) {
                    const Sample* other = pixels.row<Sample>(y) + x * channels;
                    if (const int colour = format.colourAt({x, y});
                        !pixels.format.hasAlpha() || other[3] != 0) {
                        sums.at(colour) += other[colour];
                        ++counts.at(colour);
                    }
                }
            }
            for (int colour = 0; colour < 3; ++colour) {
                if (const int count = counts.at(colour); colour != format.colourAt(site) && count > 0)
                    pixels.row<Sample>(site.y)[site.x * channels + colour] =
                        static_cast<Sample>((sums.at(colour) + count / 2) / count);
            }
        }
    });
}

} // namespace

MappedSamples::MappedSamples(Samples samples, ValueRange range)
    : m_samples(std::move(samples)), m_range(range)
{
    const SampleFormat& format = m_samples.format();
    std::atomic<bool> hasBlanks = false;
    std::atomic<std::int64_t> outside = 0;
    forEachRow(m_samples, 0, m_samples.size().height, [&](int, const std::vector<double>& values) {
        int count = 0;
        const bool isAllInside = vectorised<areAllInside>(values, range);
        for (std::size_t at = isAllInside && !format.isPremultiplied ? values.size() : 0; at < values.size();
             at += format.channels) {
            const Pixel pixel(&values[at], format);
            if (pixel.isBlank()) {
                hasBlanks.store(true, std::memory_order_relaxed);
                continue;
            }
            for (int channel = 0; channel < format.colours; ++channel)
                count += range.contains(pixel.colour(channel)) ? 0 : 1;
        }
        outside += count;
    });
    const bool fitsEightBits = bitsOf(format.type) == 8 && range == fullRangeOf(format);
    m_pixelFormat = {
        static_cast<Channels>(pixelFormatOf(format).colourCount() + (format.alpha || hasBlanks ? 1 : 0)),
        fitsEightBits ? Depth::Eight : Depth::Sixteen};
    m_shareOutside =
        static_cast<double>(outside) / static_cast<double>(m_samples.size().area() * format.colours);
}

bool MappedSamples::hasOwnUnits() const
{
    const SampleFormat& format = m_samples.format();
    return !(format.isPlain() || isFloat(format.type)) || m_range != fullRangeOf(format);
}

double MappedSamples::unitsALevel() const
{
    return LevelMap{m_range, m_pixelFormat.maximum(), m_samples.format().isInverted}.unitsALevel();
}

double MappedSamples::valueOf(double level) const
{
    return (m_samples.format().isInverted ? m_range.high : m_range.low) + level * unitsALevel();
}

Image MappedSamples::pixels() const
{
    const SampleFormat& format = m_samples.format();
    const LevelMap levelOf{m_range, m_pixelFormat.maximum(), format.isInverted};
    Image image(m_samples.size(), m_pixelFormat);
    image.expectWriting(image.bounds());
    const MutableView target = image.edit();
    withSampleType(m_pixelFormat.depth, [&]<typename Sample>(Sample) {
        forEachRow(m_samples, 0, m_samples.size().height, [&](int y, const std::vector<double>& values) {
            auto* level = target.row<Sample>(y);
            if (isOneToOne(format, m_pixelFormat))
                return vectorised<mapToLevels<Sample>>(values, levelOf, level);
            for (std::size_t at = 0; at < values.size(); at += format.channels) {
                const Pixel pixel(&values[at], format);
                for (int channel = 0; channel < m_pixelFormat.colourCount(); ++channel)
                    *level++ = static_cast<Sample>(levelOf(pixel.colour(channel % format.colours)));
                if (m_pixelFormat.hasAlpha())
                    *level++ = static_cast<Sample>(
                        pixel.isBlank() ? 0 : std::lround(pixel.alpha() * m_pixelFormat.maximum()));
            }
        });
        if (!format.mosaic.empty())
            interpolateColours<Sample>(target, format);
    });
    return image;
}

Samples MappedSamples::changedTo(const View& result, int top, int bottom) const
{
    const SampleFormat& format = m_samples.format();
    const LevelMap map{m_range, m_pixelFormat.maximum(), format.isInverted};
    Samples changed(m_samples.size(), format);
    forEachRow(m_samples, top, bottom, [&](int y, std::vector<double>& values) {
        std::copy_n(m_samples.row(y), m_samples.rowBytes(), changed.row(y));
        if (isOneToOne(format, result.format)) {
            withSampleType(result.format.depth, [&]<typename Sample>(Sample) {
                vectorised<replaceByChanges<Sample>>(values, map, result.row<Sample>(y));
            });
            return changed.addToValues(y, values);
        }
        std::vector<double> changes(values.size());
        for (int x = 0; x < result.size.width; ++x) {
            const std::size_t at = static_cast<std::size_t>(x) * format.channels;
            const Pixel pixel(&values[at], format);
            for (int channel = 0; channel < format.colours; ++channel) {
                if (!std::isnan(values[at + channel]))
                    changes[at + channel] =
                        map.changeOf(pixel.colour(channel),
                                     result.sample({x, y}, format.mosaic.empty() ? channel
                                                                                 : format.colourAt({x, y}))) *
                        pixel.factor();
            }
        }
        changed.addToValues(y, changes);
    });
    return changed;
}

} // namespace satin
