// libvips reads BMP only through ImageMagick. Qt accepts a truncated file in silence, stops at 268
// megapixels, writes no alpha, and would have the command line load a GUI library.

#include "base/rounding.h"
#include "codecs/codec.h"
#include "colour/colour_profile.h"
#include "picture/pixel_conversion.h"

#include <algorithm>
#include <array>

namespace satin {
namespace {

constexpr std::uint32_t fileHeaderSize = 14;
constexpr std::uint32_t coreHeaderSize = 12;
constexpr std::uint32_t infoHeaderSize = 40;
constexpr std::uint32_t os2HeaderSize = 64;
constexpr std::uint32_t v4HeaderSize = 108;
constexpr std::uint32_t v5HeaderSize = 124;

enum Compression : std::uint32_t { Plain = 0, Runs8 = 1, Runs4 = 2, Masks = 3, MasksWithAlpha = 6 };

/// Red, green, blue and alpha.
using Colour = std::array<std::uint32_t, 4>;

class BmpDecoder final : public Decoder {
public:
    explicit BmpDecoder(std::string_view file)
        : m_bytes(file, std::endian::little), m_headerSize(m_bytes.u32(14)), m_start(m_bytes.u32(10))
    {
        const bool core = m_headerSize == coreHeaderSize;
        const std::int64_t width = core ? std::int64_t{m_bytes.u16(18)} : static_cast<std::int32_t>(field(4));
        const std::int64_t height =
            core ? std::int64_t{m_bytes.u16(20)} : static_cast<std::int32_t>(field(8));
        header.setSize(width, std::abs(height));
        header.orientation = height > 0 ? 4 : 1;
        m_bits = m_bytes.u16(core ? 24 : 28);
        m_compression = field(16);
        checkLayout();
        if (!hasRuns())
            m_bytes.slice(m_start,
                          stride() * (header.size.height - 1) + piecesOf<std::uint64_t>(width * m_bits, 8));
        if (m_bits <= 8)
            readPalette();
        else
            readMasks();

        header.metadata.resolution = metricResolution(field(24), field(28));
        if (m_headerSize >= v5HeaderSize && m_bytes.slice(fileHeaderSize + 56, 4) == "DEBM")
            header.metadata.profile = m_bytes.slice(std::uint64_t{fileHeaderSize} + field(112), field(116));
        else if (m_headerSize >= v4HeaderSize && field(56) == 0)
            header.metadata.profile = calibratedProfile();
    }

    bool decode(RowSink& sink) override
    {
        RowBuffer row(header);
        for (int y = 0; y < header.size.height; ++y) {
            if (hasRuns())
                readRuns(row, y);
            else
                readRow(row, m_start + y * stride());
            if (!sink.put(y, row.view()))
                return false;
        }
        return true;
    }

private:
    /// A field of the second header, which is zero where that header is too short to hold it.
    std::uint32_t field(std::uint32_t offset) const
    {
        return offset + 4 <= m_headerSize ? m_bytes.u32(fileHeaderSize + offset) : 0;
    }

    /// From the primaries' XYZ and the gamma. Most programs leave those at zero, which gives no profile.
    std::string calibratedProfile() const
    {
        Chromaticities points = srgbChromaticities;
        for (std::uint32_t primary = 0; primary < 3; ++primary) {
            const std::uint32_t at = 60 + 12 * primary;
            const double sum = std::max(1.0, 1.0 * field(at) + field(at + 4) + field(at + 8));
            points.at(2 + 2 * primary) = field(at) / sum;
            points.at(3 + 2 * primary) = field(at + 4) / sum;
        }
        return describeColours(profileSpaceFor(header.format), points,
                               gammaUnlessUsual(field(100) / 65'536.0), "BMP calibrated colours");
    }

    std::uint64_t stride() const
    {
        return piecesOf<std::uint64_t>(std::uint64_t{m_bits} * header.size.width, 32) * 4;
    }
    bool hasRuns() const { return m_compression == Runs8 || m_compression == Runs4; }

    void checkLayout() const
    {
        const bool masks =
            (m_compression == Masks || m_compression == MasksWithAlpha) && m_headerSize != os2HeaderSize;
        const bool known =
            (m_compression == Plain && ((std::has_single_bit(m_bits) && m_bits <= 32) || m_bits == 24)) ||
            (m_compression == Runs8 && m_bits == 8) || (m_compression == Runs4 && m_bits == 4) ||
            (masks && (m_bits == 16 || m_bits == 32));
        if (!known) {
            throw Error(
                Error::Kind::File,
                Message("bmp-unsupported",
                        "it is a BMP with %1 bits a pixel and compression %2, which Satin does not read",
                        m_bits, m_compression));
        }
    }

    void readPalette()
    {
        const std::uint64_t entrySize = m_headerSize == coreHeaderSize ? 3 : 4;
        const std::uint32_t count = field(32) == 0 ? 1U << m_bits : std::min(field(32), 1U << m_bits);
        for (std::uint64_t at = fileHeaderSize + m_headerSize;
             m_palette.size() < count && at + entrySize <= m_start; at += entrySize)
            m_palette.push_back({m_bytes.u8(at + 2), m_bytes.u8(at + 1), m_bytes.u8(at)});
        if (std::ranges::all_of(m_palette, [](const Colour& colour) {
                return colour[0] == colour[1] && colour[1] == colour[2];
            }))
            header.format.channels = Channels::Grey;
    }

    void readMasks()
    {
        m_masks = m_bits == 16 ? Colour{0x7c00, 0x3e0, 0x1f} : Colour{0xff0000, 0xff00, 0xff};
        // They follow the basic header, whether or not a longer one counts them in.
        const std::size_t count = m_compression == Plain                                  ? 0
                                  : m_compression == MasksWithAlpha || m_headerSize >= 56 ? 4
                                                                                          : 3;
        for (std::size_t channel = 0; channel < count; ++channel)
            m_masks.at(channel) = m_bytes.u32(fileHeaderSize + infoHeaderSize + 4 * channel);
        if (m_compression == Plain && m_bits == 32 && field(52) == 0xff000000)
            m_masks[3] = 0xff000000;
        header.format.channels = m_masks[3] != 0 ? Channels::Rgba : Channels::Rgb;
        if (std::ranges::any_of(m_masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; }))
            header.format.depth = Depth::Sixteen;
    }

    void setIndexed(RowBuffer& row, int x, std::uint32_t index) const
    {
        if (index >= m_palette.size())
            refuseDamaged(Message("damage-palette", "a pixel names a colour that the palette lacks"));
        const int channels = header.format.channelCount();
        for (int channel = 0; channel < channels && x < header.size.width; ++channel)
            row.set(x * channels + channel, m_palette[index].at(channel));
    }

    /// The index of the pixel `x` of a packed run that starts at `start`.
    std::uint32_t indexAt(std::uint64_t start, int x) const
    {
        const std::uint32_t bit = x * m_bits;
        return m_bytes.u8(start + bit / 8) >> (8 - m_bits - bit % 8) & ((1U << m_bits) - 1);
    }

    void readRow(RowBuffer& row, std::uint64_t start) const
    {
        const int width = header.size.width;
        if (m_bits == 24) {
            const std::uint8_t* stored = asBytes(m_bytes.slice(start, 3 * width));
            for (int index = 0; index < 3 * width; index += 3) {
                for (int channel = 0; channel < 3; ++channel)
                    row.set(index + channel, stored[index + 2 - channel]);
            }
            return;
        }
        for (int x = 0; x < width; ++x) {
            if (m_bits <= 8)
                setIndexed(row, x, indexAt(start, x));
            else
                setMasked(row, x, m_bytes.number(start + x * m_bits / 8, static_cast<int>(m_bits / 8)));
        }
    }

    void setMasked(RowBuffer& row, int x, std::uint32_t pixel) const
    {
        const int channels = header.format.channelCount();
        for (int channel = 0; channel < channels; ++channel) {
            const std::uint32_t mask = m_masks.at(channel);
            row.set(x * channels + channel,
                    mask == 0 ? 0 : rescaled(pixel & mask, mask, header.format.maximum()));
        }
    }

    /// Pixels that the runs pass over get the palette's first colour.
    void readRuns(RowBuffer& row, int y)
    {
        enum Escape : std::uint32_t { EndOfRow = 0, EndOfImage = 1, Move = 2 };
        for (int x = 0; x < header.size.width; ++x)
            setIndexed(row, x, 0);
        while (m_pen.y == y) {
            const auto count = static_cast<int>(m_bytes.u8(m_start));
            const std::uint32_t code = m_bytes.u8(m_start + 1);
            m_start += 2;
            if (count > 0) {
                for (int index = 0; index < count; ++index)
                    setIndexed(row, m_pen.x++, indexAt(m_start - 1, m_bits == 4 ? index % 2 : 0));
            } else if (code == EndOfRow || code == EndOfImage) {
                m_pen = {0, code == EndOfRow ? y + 1 : header.size.height};
            } else if (code == Move) {
                m_pen = {m_pen.x + static_cast<int>(m_bytes.u8(m_start)),
                         y + static_cast<int>(m_bytes.u8(m_start + 1))};
                m_start += 2;
            } else {
                for (int index = 0; index < static_cast<int>(code); ++index)
                    setIndexed(row, m_pen.x++, indexAt(m_start, index));
                m_start += piecesOf(code * m_bits, 16U) * 2;
            }
            // Some programs also encode the row's padding.
            if (m_pen.x > roundedUp(header.size.width, 8))
                refuseDamaged(Message("damage-run-too-long", "a run passes the end of its row"));
        }
    }

    Bytes m_bytes;
    std::uint32_t m_headerSize;
    /// The pixels' offset; with runs, that of the next code.
    std::uint64_t m_start;
    std::uint32_t m_bits = 0;
    std::uint32_t m_compression = Plain;
    std::vector<Colour> m_palette;
    Colour m_masks{};
    Point m_pen;
};

/// What follows the basic header: a grey palette, or the rest of the longer header that alpha needs.
std::string headerTail(PixelFormat format)
{
    std::string tail;
    for (int level = 0; format.channels == Channels::Grey && level < 256; ++level)
        tail += littleEndian(level * 0x010101, 4);
    if (format.hasAlpha()) {
        for (const std::uint32_t mask : {0xff0000U, 0xff00U, 0xffU, 0xff000000U})
            tail += littleEndian(mask, 4);
        tail += "BGRs";
        tail.resize(v4HeaderSize - infoHeaderSize);
    }
    return tail;
}

} // namespace

std::unique_ptr<Decoder> openBmp(std::string_view file)
{
    return std::make_unique<BmpDecoder>(file);
}

void encodeBmp(const Encoding& encoding)
{
    const View& pixels = encoding.pixels;
    const bool alpha = pixels.format.hasAlpha();
    const int channels = pixels.format.channelCount();
    const std::size_t stride = roundedUp<std::size_t>(pixels.rowBytes(), 4);
    const std::size_t length = stride * pixels.size.height;
    const std::string tail = headerTail(pixels.format);
    const std::size_t start = fileHeaderSize + infoHeaderSize + tail.size();
    const Resolution resolution = encoding.metadata.resolution.value_or(Resolution{});

    std::string head = "BM";
    const auto add = [&](std::initializer_list<std::uint64_t> fields, int size) {
        for (const std::uint64_t value : fields)
            head += littleEndian(value, size);
    };
    add({start + length, 0, start, alpha ? v4HeaderSize : infoHeaderSize}, 4);
    add({static_cast<std::uint64_t>(pixels.size.width), static_cast<std::uint64_t>(pixels.size.height)}, 4);
    add({1, 8U * channels}, 2);
    add({alpha ? Masks : Plain, length, pixelsAMetre(resolution.x), pixelsAMetre(resolution.y), 0, 0}, 4);
    encoding.file.append(head + tail);
    encoding.appendRows(stride, [&](int y, char* row) {
        std::copy_n(pixels.row<char>(pixels.size.height - 1 - y), pixels.rowBytes(), row);
        for (int x = 0; channels >= 3 && x < pixels.size.width; ++x)
            std::swap(row[x * channels], row[x * channels + 2]);
    });
}

} // namespace satin
