#include "codecs/tiff/tiff_samples.h"

#include "picture/pixel_conversion.h"

#include <cstring>

namespace satin {
namespace {

/// libtiff gives whole bytes in the machine's order, and other depths packed from the top bit down.
std::uint32_t storedSample(const std::uint8_t* row, std::size_t index, int bits)
{
    std::uint32_t value = 0;
    if (bits % 8 == 0) {
        std::memcpy(&value, row + index * bits / 8, bits / 8);
        return std::endian::native == std::endian::big ? value >> (32 - bits) : value;
    }
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        value = (value << 1) | ((row[bit / 8] >> (7 - bit % 8)) & 1);
    return value;
}

/// The type that is the file's own, if there is one.
std::optional<SampleType> exactTypeOf(const TiffLayout& layout)
{
    for (int index = 0; index <= static_cast<int>(SampleType::Double); ++index) {
        const auto type = static_cast<SampleType>(index);
        if (bitsOf(type) == layout.bits && isFloat(type) == (layout.sampleFormat == SAMPLEFORMAT_IEEEFP) &&
            isSignedInteger(type) == (layout.sampleFormat == SAMPLEFORMAT_INT))
            return type;
    }
    return std::nullopt;
}

class SampleDecoder final : public Decoder {
public:
    SampleDecoder(std::string_view file, const TiffPage& page, const TiffLayout& layout,
                  std::optional<double> blank)
        : m_tiff(file, page.directory), m_layout(layout), m_isExact(exactTypeOf(layout).has_value())
    {
        m_tiff.shiftStrips(page.shift);
        header.setSize(m_tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                       m_tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        chooseFormat(blank);
        header.format = pixelFormatOf(m_format);
        if (!m_format.isPlain() || m_format.extraChannels() > 0 || m_format.blank)
            header.setSamples(m_format);
        // A band as it is stored, and again as it is converted. A file may be one strip.
        header.decoderBytes +=
            2 * m_format.pixelBytes() * header.size.width * std::min(blockSize().height, header.size.height);
    }

    bool decode(RowSink& sink) override
    {
        Samples band({header.size.width, std::min(blockSize().height, header.size.height)}, m_format);
        for (int top = 0; top < header.size.height; top += band.size().height) {
            const int rows = readBand(top, band, 0);
            if (!sink.put(top, band.view().cropped({0, 0, header.size.width, rows})))
                return false;
        }
        if (m_format.isPremultiplied)
            unpremultiply(sink.upright());
        return true;
    }

    std::optional<Samples> decodeSamples(const Control& control) override
    {
        Samples samples(header.size, m_format);
        for (int top = 0; top < header.size.height; top += readBand(top, samples, top)) {
            if (control.cancelled())
                return std::nullopt;
            control.report(static_cast<double>(top) / header.size.height);
        }
        return samples;
    }

private:
    void chooseFormat(std::optional<double> blank)
    {
        const int bits = m_layout.bits;
        const bool isFloating = m_layout.sampleFormat == SAMPLEFORMAT_IEEEFP;
        const bool isKnown = m_isExact || (isFloating ? bits == 24 : bits >= 1 && bits < 32);
        if (!isKnown || m_layout.sampleFormat > SAMPLEFORMAT_VOID || m_layout.samples < m_layout.colours())
            throw Error(Error::Kind::File,
                        Message("tiff-samples-unsupported",
                                "its %1-bit samples are of a kind that Satin does not read", bits));
        const SampleType nearest =
            isFloating ? SampleType::Float
                       : static_cast<SampleType>((bits > 16  ? 4
                                                  : bits > 8 ? 2
                                                             : 0) +
                                                 (m_layout.sampleFormat == SAMPLEFORMAT_INT ? 1 : 0));
        m_format = {exactTypeOf(m_layout).value_or(nearest), m_layout.colours(), m_layout.samples};
        if (m_layout.alpha && m_format.colours + *m_layout.alpha < m_format.channels)
            m_format.alpha = m_format.colours + *m_layout.alpha;
        m_format.isPremultiplied = m_layout.isPremultiplied;
        m_format.isInverted = m_layout.photometric == PHOTOMETRIC_MINISWHITE && !isBilevel();
        m_format.levelCount = m_isExact || isFloating || isBilevel() ? 0 : 1U << bits;
        if (blank && !isBilevel())
            m_format.blank = m_format.type == SampleType::Float ? static_cast<float>(*blank) : *blank;
    }

    /// Such a page is black and white, and no numbers.
    bool isBilevel() const { return m_layout.bits == 1 && m_layout.samples == 1; }

    /// The size of a tile or a strip, which libtiff decodes whole.
    Size blockSize() const
    {
        const std::uint32_t width =
            m_layout.isTiled ? m_tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : header.size.width;
        const std::uint32_t height =
            m_layout.isTiled ? m_tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                             : std::min<std::uint32_t>(m_tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                       header.size.height);
        checkImageSize(width, height);
        return {static_cast<int>(width), static_cast<int>(height)};
    }

    /// Reads the blocks that start at the row `top` into `target` from `targetTop` on. Gives their height.
    int readBand(int top, Samples& target, int targetTop) const
    {
        const Size block = blockSize();
        const int rows = std::min(block.height, header.size.height - top);
        for (int left = 0; left < header.size.width; left += block.width) {
            for (int plane = 0; plane < (m_layout.isPlanar ? m_format.channels : 1); ++plane)
                readBlock({left, top, std::min(block.width, header.size.width - left), rows}, plane, target,
                          targetTop);
        }
        return rows;
    }

    void readBlock(Rect block, int plane, Samples& target, int targetTop) const
    {
        TIFF* file = m_tiff.get();
        const tmsize_t rowBytes = m_layout.isTiled ? TIFFTileRowSize(file) : TIFFScanlineSize(file);
        const tmsize_t wanted = rowBytes * block.height;
        m_tiff.check(rowBytes > 0);
        // Left untouched until libtiff fills it, so that a lying header costs no memory.
        const std::unique_ptr<void, decltype(&_TIFFfree)> stored(_TIFFmalloc(wanted), _TIFFfree);
        if (!stored)
            throw std::bad_alloc();
        m_tiff.check(
            wanted ==
            (m_layout.isTiled
                 ? TIFFReadEncodedTile(file, TIFFComputeTile(file, block.x, block.y, 0, plane), stored.get(),
                                       wanted)
                 : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, block.y, plane), stored.get(), wanted)));
        for (int y = 0; y < block.height; ++y)
            copyRow(static_cast<const std::uint8_t*>(stored.get()) + y * rowBytes, block.width, plane,
                    target.row(targetTop + y) + block.x * m_format.pixelBytes());
    }

    void copyRow(const std::uint8_t* stored, std::size_t width, int plane, std::byte* row) const
    {
        if (m_isExact && !m_layout.isPlanar) {
            std::memcpy(row, stored, width * m_format.pixelBytes());
            return;
        }
        const std::size_t channels = m_format.channels;
        const std::size_t length = bitsOf(m_format.type) / 8;
        for (std::size_t index = 0; index < (m_layout.isPlanar ? width : width * channels); ++index) {
            const std::size_t place = m_layout.isPlanar ? index * channels + plane : index;
            std::byte* sample = row + place * length;
            if (m_isExact)
                std::memcpy(sample, stored + index * length, length);
            else
                convert(storedSample(stored, index, m_layout.bits), sample);
        }
    }

    void convert(std::uint32_t stored, std::byte* sample) const
    {
        const auto store = [sample](auto value) { std::memcpy(sample, &value, sizeof value); };
        if (isFloat(m_format.type))
            return store(static_cast<float>(smallFloat(stored, 7, 16)));
        if (isBilevel())
            return store(static_cast<std::uint8_t>(
                (stored == 0) == (m_layout.photometric == PHOTOMETRIC_MINISWHITE) ? 255 : 0));
        const std::uint32_t sign = isSignedInteger(m_format.type) ? 1U << (m_layout.bits - 1) : 0;
        const std::uint32_t widened = (stored ^ sign) - sign;
        if (bitsOf(m_format.type) == 8)
            return store(static_cast<std::uint8_t>(widened));
        bitsOf(m_format.type) == 16 ? store(static_cast<std::uint16_t>(widened)) : store(widened);
    }

    TiffHandle m_tiff;
    TiffLayout m_layout;
    /// Whether the stored samples need no conversion.
    bool m_isExact;
    SampleFormat m_format;
};

} // namespace

TiffLayout::TiffLayout(const TiffHandle& tiff)
    : photometric(tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)),
      compression(tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION)),
      bits(tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
      samples(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
      sampleFormat(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT)),
      isPlanar(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE && samples > 1),
      isTiled(TIFFIsTiled(tiff.get()) != 0)
{
    const std::vector<int> extras = tiff.extraSamples();
    const auto found =
        std::ranges::find_if(extras, [](int meaning) { return meaning != EXTRASAMPLE_UNSPECIFIED; });
    if (found != extras.end()) {
        alpha = static_cast<int>(found - extras.begin());
        isPremultiplied = *found == EXTRASAMPLE_ASSOCALPHA;
    }
    // Some programs, OpenCV among them, write alpha without saying anything of it.
    if (extras.empty() && samples == (photometric == PHOTOMETRIC_SEPARATED ? 4 : colours()) + 1)
        alpha = 0;
}

std::unique_ptr<Decoder> openTiffSamples(std::string_view file, const TiffPage& page,
                                         const TiffLayout& layout, std::optional<double> blank)
{
    return std::make_unique<SampleDecoder>(file, page, layout, blank);
}

} // namespace satin
