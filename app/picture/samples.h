#pragma once

// A page's numbers as its file holds them, for data that an `Image` cannot hold. Any thread may read them.

#include "image/image.h"
#include "picture/sample_type.h"
#include "platform/memory_mapping.h"

#include <optional>
#include <span>
#include <vector>

namespace satin {

struct SampleFormat {
    SampleType type = SampleType::UInt8;
    /// One or three, which come first in a pixel.
    int colours = 1;
    /// All of a pixel's. Those that are neither a colour nor alpha are carried along unfiltered.
    int channels = 1;
    /// Which channel is alpha.
    std::optional<int> alpha;
    bool isPremultiplied = false;
    /// Whether the lowest value is white.
    bool isInverted = false;
    /// A sample stands for the value `zero + scale * stored`.
    double zero = 0;
    double scale = 1;
    /// The stored number that means that there is no value.
    std::optional<double> blank;
    /// For integers that use fewer values than their type has, such as 4,096 for 12 bits. Otherwise 0.
    std::uint32_t levelCount = 0;
    /// For one channel behind a camera's colour filters: the letters R, G and B of the square that repeats,
    /// row by row from the top.
    std::string mosaic;

    /// 1 without a mosaic.
    int mosaicSide() const { return mosaic.empty() ? 1 : mosaic.size() == 4 ? 2 : 6; }
    /// 0 for red to 2 for blue.
    int colourAt(Point site) const
    {
        const char letter = mosaic[site.y % mosaicSide() * mosaicSide() + site.x % mosaicSide()];
        return letter == 'R' ? 0 : letter == 'G' ? 1 : 2;
    }
    int extraChannels() const { return channels - colours - (alpha ? 1 : 0); }
    /// That of one extra channel, with the alpha.
    SampleFormat ofOneBand() const;
    bool isScaled() const { return zero != 0 || scale != 1; }
    /// Whether an `Image` has this kind of number.
    bool isPlain() const
    {
        return (type == SampleType::UInt8 || type == SampleType::UInt16) && !isScaled() && !isInverted &&
               levelCount == 0 && mosaic.empty();
    }
    std::size_t pixelBytes() const { return static_cast<std::size_t>(channels) * bitsOf(type) / 8; }
};

SampleFormat sampleFormatOf(PixelFormat pixels);
/// The nearest that an `Image` has.
PixelFormat pixelFormatOf(const SampleFormat& samples);

/// Rows of interleaved samples in the machine's byte order.
class Samples {
public:
    /// All zero. They take memory only as they are written, so a header that lies costs none.
    Samples(Size size, const SampleFormat& format);
    explicit Samples(const View& pixels) : Samples(pixels, sampleFormatOf(pixels.format)) {}
    /// For a format that is laid out as the pixels are.
    Samples(const View& pixels, const SampleFormat& format);
    /// The other way.
    View view() const { return {row(0), m_size, pixelFormatOf(m_format), rowBytes()}; }

    Size size() const { return m_size; }
    const SampleFormat& format() const { return m_format; }
    std::size_t rowSamples() const { return static_cast<std::size_t>(m_size.width) * m_format.channels; }
    std::size_t rowBytes() const { return m_size.width * m_format.pixelBytes(); }
    std::byte* row(int y) { return m_memory->bytes().data() + y * rowBytes(); }
    const std::byte* row(int y) const { return m_memory->bytes().data() + y * rowBytes(); }

    /// The values that a row's samples stand for, with NaN for a blank.
    void readValues(int y, std::span<double> values) const;
    /// Adds to the value of each sample of a row, as nearly as its type allows. A sample whose change is
    /// zero keeps its bits, and none becomes a blank.
    void addToValues(int y, std::span<const double> changes);

    /// Turned upright from one of EXIF's orientations.
    Samples turned(int orientation) &&;
    /// Each sample is the mean of those that it covers, without the blanks. So no value rings or clips, and a
    /// source's flux stays in proportion. In a mosaic, only sites of one place in the square count.
    Samples reduced(Size size) const;
    /// One of the extra channels, with the alpha.
    Samples band(int channel) const;
    /// Copies a channel of samples of the same size and type.
    void setChannel(int channel, const Samples& from, int fromChannel = 0);
    Samples copy() const;
    /// The values themselves, with NaN for blanks, as floats that are wide enough for this type.
    Samples asFloats() const;
    /// The colours and the alpha, of a format that `isPlain`.
    Image asImage() const;

private:
    Size m_size;
    SampleFormat m_format;
    std::unique_ptr<platform::MemoryMapping> m_memory;
};

/// The value of an IEEE number of 16 or 24 bits.
double smallFloat(std::uint32_t stored, int exponentBits, int fractionBits);

} // namespace satin
