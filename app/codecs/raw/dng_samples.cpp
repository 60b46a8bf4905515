// A DNG's strips and tiles. libtiff knows neither its predictors nor JPEG XL.

#include "base/parallel.h"
#include "base/rounding.h"
#include "codecs/codec.h"
#include "codecs/raw/dng_file.h"
#include "codecs/raw/libraw_file.h"

#include <tiffio.h>
#include <zlib.h>

namespace satin {
namespace {

std::vector<std::string_view> blocksOf(std::string_view file, const TiffDirectory& raw)
{
    const bool isTiled = raw.has(TIFFTAG_TILEOFFSETS);
    const std::vector<std::uint64_t> offsets =
        raw.numbers(isTiled ? TIFFTAG_TILEOFFSETS : TIFFTAG_STRIPOFFSETS);
    const std::vector<std::uint64_t> sizes =
        raw.numbers(isTiled ? TIFFTAG_TILEBYTECOUNTS : TIFFTAG_STRIPBYTECOUNTS);
    if (offsets.empty() || offsets.size() != sizes.size())
        refuseCutShort();
    std::vector<std::string_view> blocks(offsets.size());
    std::ranges::transform(offsets, sizes, blocks.begin(), [file](std::uint64_t offset, std::uint64_t size) {
        return Bytes(file, std::endian::little).slice(offset, size);
    });
    return blocks;
}

/// A file may store every second row or column first, and then the others.
std::vector<int> placesOf(int length, std::uint64_t interleave)
{
    const int step = static_cast<int>(std::clamp<std::uint64_t>(interleave, 1, length));
    std::vector<int> places;
    for (int first = 0; first < step; ++first) {
        for (int place = first; place < length; place += step)
            places.push_back(place);
    }
    return places;
}

class BlockDecoder {
public:
    BlockDecoder(const TiffDirectory& raw, std::endian order, Size size)
        : m_order(order), m_compression(raw.number(TIFFTAG_COMPRESSION)),
          m_predictor(raw.number(TIFFTAG_PREDICTOR)),
          m_bits(static_cast<int>(raw.number(TIFFTAG_BITSPERSAMPLE) & 0xff)),
          m_channels(raw.number(TIFFTAG_SAMPLESPERPIXEL) == 3 ? 3 : 1),
          m_isFloat(raw.number(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP), m_block(size),
          m_columns(placesOf(size.width, raw.number(dng::ColumnInterleave))),
          m_rows(placesOf(size.height, raw.number(dng::RowInterleave))),
          m_samples(size, {m_isFloat || m_bits > 16 ? SampleType::Float : SampleType::UInt16, m_channels,
                           m_channels})
    {
        const auto sideAt = [&](int tag) {
            return static_cast<int>(std::clamp<std::uint64_t>(raw.number(tag), 1, maximumSide));
        };
        if (raw.has(TIFFTAG_TILEOFFSETS))
            m_block = {sideAt(TIFFTAG_TILEWIDTH), sideAt(TIFFTAG_TILELENGTH)};
        else if (raw.has(TIFFTAG_ROWSPERSTRIP))
            m_block.height = std::min(sideAt(TIFFTAG_ROWSPERSTRIP), size.height);
        const bool isKnown = m_compression <= dng::Plain || m_compression == dng::Deflate || isPicture();
        if (!isKnown || m_bits < 1 || m_bits > 32 || (m_isFloat && (m_bits < 16 || m_bits % 8 != 0)))
            throw Error(
                Error::Kind::File,
                Message("dng-coding-unknown",
                        "it is a DNG whose %1-bit samples are coded in a way that Satin does not read (%2)",
                        m_bits, m_compression));
    }

    int across() const { return piecesOf(m_samples.size().width, m_block.width); }
    std::int64_t count() const
    {
        return std::int64_t{across()} * piecesOf(m_samples.size().height, m_block.height);
    }
    Samples take() { return std::move(m_samples); }

    /// Threads may decode different blocks at once.
    void decode(int index, std::string_view bytes)
    {
        const Rect rect = Rect{index % across() * m_block.width, index / across() * m_block.height,
                               m_block.width, m_block.height}
                              .intersected(Rect::of(m_samples.size()));
        if (isPicture())
            return decodePicture(rect, bytes);
        const auto rowBytes = piecesOf<std::size_t>(std::size_t{1} * m_block.width * m_channels * m_bits, 8);
        std::string inflated;
        if (m_compression == dng::Deflate)
            bytes = inflated = inflate(bytes, rowBytes * m_block.height);
        if (bytes.size() < rowBytes * rect.height)
            refuseCutShort();
        for (int y = 0; y < rect.height; ++y)
            decodeRow(rect, y, std::string(bytes.substr(y * rowBytes, rowBytes)));
    }

private:
    bool isPicture() const { return m_compression == dng::LossyJpeg || m_compression == dng::JpegXl; }

    static std::string inflate(std::string_view bytes, std::size_t mostBytes)
    {
        constexpr std::size_t bestRatio = 1032;
        std::string plain(std::min(mostBytes, bytes.size() * bestRatio), '\0');
        uLongf size = plain.size();
        if (uncompress(reinterpret_cast<Bytef*>(plain.data()), &size, asBytes(bytes), bytes.size()) != Z_OK)
            refuseDamaged({});
        plain.resize(size);
        return plain;
    }

    template <typename Value>
    void putRow(Rect rect, int y, const Value* values)
    {
        std::byte* row = m_samples.row(m_rows[rect.y + y]);
        const auto put = [&]<typename Stored>(Stored* target) {
            for (int x = 0; x < rect.width; ++x) {
                for (int channel = 0; channel < m_channels; ++channel)
                    target[m_columns[rect.x + x] * m_channels + channel] =
                        static_cast<Stored>(values[x * m_channels + channel]);
            }
        };
        m_samples.format().type == SampleType::Float ? put(reinterpret_cast<float*>(row))
                                                     : put(reinterpret_cast<std::uint16_t*>(row));
    }

    void decodePicture(Rect rect, std::string_view bytes)
    {
        const std::unique_ptr<Decoder> decoder =
            m_compression == dng::JpegXl ? openJxl(bytes) : openJpeg(bytes, {});
        const Header& header = decoder->header;
        if (!Rect::of(header.size).contains(Rect::of(rect.size())) ||
            !Rect::of(m_block).grown(16).contains(Rect::of(header.size)) ||
            header.format.channelCount() != m_channels || header.samples.has_value() != m_isFloat)
            refuseDamaged({});
        const Samples block =
            m_isFloat ? decoder->decodeSamples({}).value() : Samples(decodeWhole(*decoder, 1).view());
        const int bits = std::min(header.metadata.coding.bits, 16);
        std::vector<double> values(block.rowSamples());
        for (int y = 0; y < rect.height; ++y) {
            block.readValues(y, values);
            // The decoder spreads other depths over a whole byte or two.
            for (std::size_t index = 0; !m_isFloat && bits > 0 && index < values.size(); ++index)
                values[index] = std::round(values[index] * ((1 << bits) - 1) / header.format.maximum());
            putRow(rect, y, values.data());
        }
    }

    /// Whole bytes are in the file's order, and other depths are packed from the top bit down.
    std::vector<std::uint32_t> wordsOf(const std::string& row, std::endian order) const
    {
        std::vector<std::uint32_t> words(std::size_t{1} * m_block.width * m_channels);
        const std::uint8_t* bytes = asBytes(row);
        if (m_bits == 16) {
            const int high = order == std::endian::big ? 0 : 1;
            for (std::size_t index = 0; index < words.size(); ++index)
                words[index] = bytes[2 * index + high] << 8 | bytes[2 * index + 1 - high];
        } else if (m_bits == 32 || (m_bits == 24 && m_isFloat)) {
            for (std::size_t index = 0; index < words.size(); ++index)
                words[index] = Bytes(row, order).number(index * m_bits / 8, m_bits / 8);
        } else {
            std::uint64_t pending = 0;
            for (int pendingBits = 0; std::uint32_t & word : words) {
                for (; pendingBits < m_bits; pendingBits += 8)
                    pending = pending << 8 | *bytes++;
                pendingBits -= m_bits;
                word = static_cast<std::uint32_t>(pending >> pendingBits) & ((1U << m_bits) - 1);
            }
        }
        return words;
    }

    void decodeRow(Rect rect, int y, std::string row)
    {
        // Each value, or each byte of a float, is stored less the one so many pixels before it.
        enum { Words = 2, FloatBytes, WordsByTwo = 34892, WordsByFour, FloatBytesByTwo, FloatBytesByFour };
        const std::uint64_t predictor = m_compression == dng::Deflate ? m_predictor : 0;
        const std::size_t distance = std::size_t{1} * m_channels *
                                     (predictor < WordsByTwo ? 1
                                      : predictor % 2 == 0   ? 2
                                                             : 4);
        const bool isByBytes = m_isFloat && (predictor == FloatBytes || predictor >= FloatBytesByTwo);
        if (isByBytes) {
            for (std::size_t index = distance; index < row.size(); ++index)
                row[index] = static_cast<char>(row[index] + row[index - distance]);
            // All the highest bytes come first.
            const std::string planes = row;
            const std::size_t width = m_bits / 8;
            for (std::size_t index = 0; index < row.size(); ++index)
                row[index] = planes[index % width * (row.size() / width) + index / width];
        }
        std::vector<std::uint32_t> words = wordsOf(row, isByBytes ? std::endian::big : m_order);
        for (std::size_t index = distance; !isByBytes && predictor >= Words && index < words.size(); ++index)
            words[index] = (words[index] + words[index - distance]) & (UINT32_MAX >> (32 - m_bits));
        if (!m_isFloat)
            return putRow(rect, y, words.data());
        std::vector<float> floats(words.size());
        std::ranges::transform(words, floats.begin(), [this](std::uint32_t word) {
            return m_bits == 32
                       ? std::bit_cast<float>(word)
                       : static_cast<float>(m_bits == 16 ? smallFloat(word, 5, 10) : smallFloat(word, 7, 16));
        });
        putRow(rect, y, floats.data());
    }

    std::endian m_order;
    std::uint64_t m_compression;
    std::uint64_t m_predictor;
    int m_bits;
    int m_channels;
    bool m_isFloat;
    Size m_block;
    std::vector<int> m_columns;
    std::vector<int> m_rows;
    Samples m_samples;
};

} // namespace

void checkDngIsWhole(std::string_view file, const TiffDirectory& raw)
{
    blocksOf(file, raw);
}

std::optional<Samples> decodeDngSamples(std::string_view file, const TiffDirectory& raw, Size size,
                                        const Control& control)
{
    if (raw.number(TIFFTAG_COMPRESSION) == dng::LosslessJpeg) {
        std::optional<Samples> samples = LibRawFile(file).unpacked(control);
        const int channels = raw.number(TIFFTAG_SAMPLESPERPIXEL) == 3 ? 3 : 1;
        if (samples &&
            (!Rect::of(samples->size()).contains(Rect::of(size)) || samples->format().channels != channels))
            refuseDamaged({});
        return samples;
    }
    const std::vector<std::string_view> blocks = blocksOf(file, raw);
    BlockDecoder decoder(raw, tiffOrder(file), size);
    if (std::ssize(blocks) < decoder.count())
        refuseCutShort();
    parallelFor(static_cast<int>(decoder.count()), [&](int index, int) {
        if (!control.cancelled())
            decoder.decode(index, blocks[index]);
    });
    return control.cancelled() ? std::nullopt : std::optional(decoder.take());
}

} // namespace satin
