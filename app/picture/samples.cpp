#include "picture/samples.h"

#include "base/parallel.h"
#include "base/rounding.h"
#include "base/vectorised.h"
#include "picture/sample_moves.h"
#include "picture/turn.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace satin {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// Neither GCC 12 nor Clang 14 has a 16-bit float on every processor.
struct Half {
    static constexpr int exponentBits = 5;
    static constexpr int fractionBits = 10;

    Half() = default;
    /// The nearest finite one.
    explicit Half(double value)
    {
        constexpr std::uint16_t quietNan = 0x7e00;
        if (std::isnan(value)) {
            bits = quietNan;
            return;
        }
        constexpr int lowestExponent = -14;
        const double size = std::min(std::abs(value), 65'504.0);
        const int exponent = size > 0 ? std::max(std::ilogb(size), lowestExponent) : lowestExponent;
        // The leading one of a normal number carries into the exponent, as it should.
        const auto steps = static_cast<int>(std::lrint(std::ldexp(size, fractionBits - exponent)));
        bits = static_cast<std::uint16_t>((value < 0 ? 0x8000 : 0) +
                                          ((exponent - lowestExponent) << fractionBits) + steps);
    }
    explicit operator double() const { return smallFloat(bits, exponentBits, fractionBits); }

    std::uint16_t bits = 0;
};

/// Calls `function` with a zero of the type.
template <typename Function>
void withNumberType(SampleType type, const Function& function)
{
    switch (type) {
    case SampleType::UInt8:
        return function(std::uint8_t{});
    case SampleType::Int8:
        return function(std::int8_t{});
    case SampleType::UInt16:
        return function(std::uint16_t{});
    case SampleType::Int16:
        return function(std::int16_t{});
    case SampleType::UInt32:
        return function(std::uint32_t{});
    case SampleType::Int32:
        return function(std::int32_t{});
    case SampleType::UInt64:
        return function(std::uint64_t{});
    case SampleType::Int64:
        return function(std::int64_t{});
    case SampleType::Half:
        return function(Half{});
    case SampleType::Float:
        return function(float{});
    case SampleType::Double:
        return function(double{});
    }
}

template <typename Number>
Number sumOf(Number stored, double change)
{
    if constexpr (std::is_integral_v<Number> && sizeof(Number) <= 4) {
        // Beside this, a double has no bits left for a fraction.
        constexpr double rounder = 0x1.8p52;
        using Limits = std::numeric_limits<Number>;
        return static_cast<Number>(
            std::clamp<double>(stored + (change + rounder - rounder), Limits::min(), Limits::max()));
    } else if constexpr (std::is_integral_v<Number>) {
        // A double would lose the low bits of a 64-bit sample.
        using Limits = std::numeric_limits<Number>;
        return static_cast<Number>(std::clamp<long double>(
            static_cast<long double>(stored) + std::nearbyint(change), Limits::min(), Limits::max()));
    } else {
        return static_cast<Number>(static_cast<double>(stored) + change);
    }
}

template <typename Number>
void readNumbers(const Number* numbers, const SampleFormat& format, std::span<double> values)
{
    const double zero = format.zero;
    const double scale = format.scale;
    const double blank = format.blank.value_or(notANumber);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto stored = static_cast<double>(numbers[index]);
        values[index] = stored == blank ? notANumber : zero + scale * stored;
    }
}

template <typename Number>
void addToNumbers(Number* numbers, const SampleFormat& format, std::span<const double> changes)
{
    const double scale = format.scale;
    const double blank = format.blank.value_or(notANumber);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const Number sum = sumOf(numbers[index], scale == 1 ? changes[index] : changes[index] / scale);
        numbers[index] = changes[index] == 0 || static_cast<double>(sum) == blank ? numbers[index] : sum;
    }
}

/// Calls `visit(source, weight)` for the places along one axis that a reduced one covers. `period` keeps the
/// sites of a mosaic apart.
template <typename Visit>
void forEachCovered(int target, int targets, int sources, int period, const Visit& visit)
{
    const int phase = target % period;
    const double scale = 1.0 * piecesOf(sources - phase, period) / piecesOf(targets - phase, period);
    const int index = target / period;
    const double from = index * scale;
    for (int source = static_cast<int>(from); source < from + scale && source * period + phase < sources;
         ++source)
        visit(source * period + phase, std::min(source + 1.0, from + scale) - std::max<double>(source, from));
}

} // namespace

double smallFloat(std::uint32_t stored, int exponentBits, int fractionBits)
{
    const int highestExponent = (1 << exponentBits) - 1;
    const int exponent = static_cast<int>(stored >> fractionBits) & highestExponent;
    const std::uint32_t fraction = stored & ((1U << fractionBits) - 1);
    double size = std::ldexp(fraction + (exponent > 0 ? 1U << fractionBits : 0),
                             std::max(exponent, 1) - highestExponent / 2 - fractionBits);
    if (exponent == highestExponent)
        size = fraction == 0 ? std::numeric_limits<double>::infinity() : notANumber;
    return stored >> (exponentBits + fractionBits) != 0 ? -size : size;
}

SampleFormat SampleFormat::ofOneBand() const
{
    SampleFormat one = *this;
    one.colours = 1;
    one.channels = alpha ? 2 : 1;
    one.alpha = alpha ? std::optional(1) : std::nullopt;
    one.isPremultiplied = false;
    return one;
}

SampleFormat sampleFormatOf(PixelFormat pixels)
{
    return {sampleTypeOf(pixels.depth), pixels.colourCount(), pixels.channelCount(),
            pixels.hasAlpha() ? std::optional(pixels.colourCount()) : std::nullopt};
}

PixelFormat pixelFormatOf(const SampleFormat& samples)
{
    return {static_cast<Channels>((samples.mosaic.empty() ? samples.colours : 3) + (samples.alpha ? 1 : 0)),
            bitsOf(samples.type) == 8 ? Depth::Eight : Depth::Sixteen};
}

Samples::Samples(Size size, const SampleFormat& format)
    : m_size(size), m_format(format),
      m_memory(std::make_unique<platform::MemoryMapping>(size.area() * format.pixelBytes()))
{
}

Samples::Samples(const View& pixels, const SampleFormat& format) : Samples(pixels.size, format)
{
    copyPixels(pixels, {row(0), m_size, pixels.format, rowBytes()});
}

void Samples::readValues(int y, std::span<double> values) const
{
    withNumberType(m_format.type, [&]<typename Number>(Number) {
        vectorised<readNumbers<Number>>(reinterpret_cast<const Number*>(row(y)), m_format, values);
    });
}

void Samples::addToValues(int y, std::span<const double> changes)
{
    withNumberType(m_format.type, [&]<typename Number>(Number) {
        vectorised<addToNumbers<Number>>(reinterpret_cast<Number*>(row(y)), m_format, changes);
    });
}

Samples Samples::turned(int orientation) &&
{
    if (orientation == 1)
        return std::move(*this);
    const Turn turn(orientation);
    Samples upright(turn.sizeFor(m_size), m_format);
    const std::size_t length = m_format.pixelBytes();
    for (int y = 0; y < m_size.height; ++y) {
        for (int x = 0; x < m_size.width; ++x) {
            const auto [column, line] =
                turn.applied(x, y, upright.m_size.width - 1, upright.m_size.height - 1);
            std::memcpy(upright.row(line) + column * length, row(y) + x * length, length);
        }
    }
    return upright;
}

Samples Samples::reduced(Size size) const
{
    Samples small(size, m_format);
    const std::size_t channels = m_format.channels;
    const int period = m_format.mosaicSide();
    parallelFor(size.height, [&](int y, int) {
        std::vector<double> values(rowSamples());
        std::vector<double> sums(small.rowSamples());
        std::vector<double> weights(sums.size());
        forEachCovered(y, size.height, m_size.height, period, [&](int line, double height) {
            readValues(line, values);
            for (std::size_t at = 0; at < sums.size(); ++at) {
                forEachCovered(static_cast<int>(at / channels), size.width, m_size.width, period,
                               [&](int column, double width) {
                                   if (const double value = values[column * channels + at % channels];
                                       !std::isnan(value) && width * height > 0) {
                                       sums[at] += width * height * value;
                                       weights[at] += width * height;
                                   }
                               });
            }
        });
        withNumberType(m_format.type, [&]<typename Number>(Number) {
            for (std::size_t at = 0; at < sums.size(); ++at) {
                const double stored = weights[at] > 0
                                          ? (sums[at] / weights[at] - m_format.zero) / m_format.scale
                                          : m_format.blank.value_or(notANumber);
                reinterpret_cast<Number*>(small.row(y))[at] = sumOf(Number(), stored);
            }
        });
    });
    return small;
}

Samples Samples::band(int channel) const
{
    Samples one(m_size, m_format.ofOneBand());
    one.setChannel(0, *this, channel);
    if (m_format.alpha)
        one.setChannel(1, *this, *m_format.alpha);
    return one;
}

void Samples::setChannel(int channel, const Samples& from, int fromChannel)
{
    const std::size_t length = bitsOf(m_format.type) / 8;
    copySpaced(m_format.type, m_size.area(), from.row(0) + fromChannel * length, from.m_format.channels,
               row(0) + channel * length, m_format.channels);
}

Samples Samples::copy() const
{
    Samples same(m_size, m_format);
    std::memcpy(same.row(0), row(0), rowBytes() * m_size.height);
    return same;
}

Samples Samples::asFloats() const
{
    SampleFormat format = m_format;
    const bool isNarrow = bitsOf(format.type) <= 16 || format.type == SampleType::Float;
    format.type = isNarrow ? SampleType::Float : SampleType::Double;
    format.zero = 0;
    format.scale = 1;
    format.blank.reset();
    format.levelCount = 0;
    Samples floats(m_size, format);
    std::vector<double> values(rowSamples());
    for (int y = 0; y < m_size.height; ++y) {
        readValues(y, values);
        floats.addToValues(y, values);
    }
    return floats;
}

Image Samples::asImage() const
{
    const PixelFormat format = pixelFormatOf(m_format);
    Image image(m_size, format);
    const MutableView pixels = image.edit();
    withSampleType(format.depth, [&]<typename Sample>(Sample) {
        for (int y = 0; y < m_size.height; ++y) {
            const auto* from = reinterpret_cast<const Sample*>(row(y));
            auto* to = pixels.row<Sample>(y);
            for (int x = 0; x < m_size.width; ++x, from += m_format.channels) {
                to = std::copy_n(from, m_format.colours, to);
                if (m_format.alpha)
                    *to++ = from[*m_format.alpha];
            }
        }
    });
    return image;
}

} // namespace satin
