// libtiff writes the pixels and their layout. All other tags are then merged into its directories, since it
// writes only those that it knows. An EXIF block is itself a TIFF, with offsets from its own start. So it
// goes first in the file, where those offsets hold, maker's notes and all.

#include "base/rounding.h"
#include "codecs/tiff/tiff_handle.h"
#include "metadata/photoshop_resources.h"
#include "metadata/tiff_description.h"
#include "metadata/tiff_tags.h"
#include "picture/value_range.h"

#include <bit>
#include <utility>

namespace satin {
namespace {

/// Offsets have 32 bits, and noise does not compress.
constexpr std::uint64_t largestClassicPixels = 4'000'000'000;

/// Packs the low `bits` of each sample in place, as libtiff takes them: whole bytes in the machine's order,
/// and other depths from the top bit down, with each row starting on a byte. Gives the new size.
std::size_t packRows(std::span<std::byte> rows, std::size_t rowBytes, int sampleBytes, int bits)
{
    const Bytes samples(asChars(rows.data(), rows.size()), std::endian::native);
    std::size_t size = 0;
    std::uint64_t pending = 0;
    int pendingBits = 0;
    for (std::size_t at = 0; at < rows.size(); at += sampleBytes) {
        const std::uint32_t sample = samples.number(at, sampleBytes) & ((1U << bits) - 1);
        pending =
            pending << bits |
            (bits % 8 == 0
                 ? Bytes(encoded(sample, bits / 8, std::endian::native), std::endian::big).number(0, bits / 8)
                 : sample);
        const int padding = (at + sampleBytes) % rowBytes == 0 ? -(pendingBits + bits) & 7 : 0;
        pending <<= padding;
        for (pendingBits += bits + padding; pendingBits >= 8; pendingBits -= 8)
            rows[size++] = static_cast<std::byte>(pending >> (pendingBits - 8));
    }
    return size;
}

/// Writes one page and its directory.
class PageWriter {
public:
    PageWriter(const TiffHandle& tiff, const Encoding& page)
        : m_tiff(tiff), m_page(page), m_details(page.metadata.tiff), m_format(page.sampleFormat()),
          m_size(page.pixels.size), m_hasSameSamples(m_details.shape.type == m_format.type &&
                                                     m_details.shape.channels == m_format.channels),
          m_isPlanar(m_details.isPlanar && (!m_details.description.empty() || m_details.shape.pageCount > 1 ||
                                            m_details.bandCount > 0)),
          m_bits(m_format.levelCount != 0 ? std::countr_zero(m_format.levelCount) : bitsOf(m_format.type))
    {
    }

    void write(bool isFirst) const
    {
        describeSamples();
        describeColours();
        describeScale();
        describePages();
        setBlock(TIFFTAG_ICCPROFILE, m_page.metadata.profile);
        if (isFirst) {
            const std::string& resources = m_page.metadata.photoshop;
            setBlock(TIFFTAG_XMLPACKET, m_page.metadata.xmp);
            setBlock(TIFFTAG_RICHTIFFIPTC, m_page.metadata.iptc);
            setBlock(TIFFTAG_PHOTOSHOP, m_hasSameSamples ? resources : withoutChannelNames(resources));
        }
        m_page.coding.isBilevel ? writeBits() : writeSamples();
        if (!m_page.control.cancelled())
            m_tiff.check(TIFFWriteDirectory(m_tiff.get()) != 0);
    }

private:
    template <typename... Values>
    void set(ttag_t tag, Values... values) const
    {
        m_tiff.check(TIFFSetField(m_tiff.get(), tag, values...) != 0);
    }

    void setBlock(ttag_t tag, const std::string& block) const
    {
        if (!block.empty())
            set(tag, static_cast<std::uint32_t>(block.size()), block.data());
    }

    void describeSamples() const
    {
        set(TIFFTAG_IMAGEWIDTH, m_size.width);
        set(TIFFTAG_IMAGELENGTH, m_size.height);
        set(TIFFTAG_BITSPERSAMPLE, m_page.coding.isBilevel ? 1 : m_bits);
        set(TIFFTAG_SAMPLESPERPIXEL, m_format.channels);
        set(TIFFTAG_PLANARCONFIG, m_isPlanar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        if (isFloat(m_format.type) || isSignedInteger(m_format.type))
            set(TIFFTAG_SAMPLEFORMAT, isFloat(m_format.type) ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT);
        std::vector<std::uint16_t> extras(m_format.channels - m_format.colours, EXTRASAMPLE_UNSPECIFIED);
        if (m_format.alpha)
            extras[*m_format.alpha - m_format.colours] =
                m_format.isPremultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
        if (!extras.empty())
            set(TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
    }

    void describeColours() const
    {
        const std::vector<std::uint16_t>& map = m_details.colourMap;
        if (!map.empty() && m_hasSameSamples) {
            set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
            set(TIFFTAG_COLORMAP, map.data(), &map[map.size() / 3], &map[map.size() / 3 * 2]);
        } else if (m_format.colours == 3) {
            set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
        } else {
            const bool startsAtWhite = m_format.isInverted || m_details.showsInverted ||
                                       (m_page.coding.isBilevel && !m_details.startsAtBlack);
            set(TIFFTAG_PHOTOMETRIC, startsAtWhite ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK);
        }
    }

    void describeScale() const
    {
        if (const auto& measured = m_details.pixelsAUnit) {
            // A specimen keeps its size when its picture is reduced.
            set(TIFFTAG_XRESOLUTION, measured->x * m_size.width / m_details.shape.size.width);
            set(TIFFTAG_YRESOLUTION, measured->y * m_size.height / m_details.shape.size.height);
            set(TIFFTAG_RESOLUTIONUNIT, m_details.resolutionUnit);
        } else if (const auto& resolution = m_page.metadata.resolution) {
            set(TIFFTAG_XRESOLUTION, resolution->x);
            set(TIFFTAG_YRESOLUTION, resolution->y);
            set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
        }
    }

    void describePages() const
    {
        if (const std::string description = describedAs(m_details, m_page.shape()); !description.empty())
            set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
        else if (isOme(m_details.description))
            m_page.lose(Loss::Kind::Tags,
                        Message("ome-left-out", "the OME description no longer fits, and was left out"));
    }

    void writeBits() const
    {
        Image bits = packedBits(m_page);
        const MutableView strip = bits.edit();
        if (!m_details.startsAtBlack)
            std::transform(strip.data, strip.data + strip.spanBytes(), strip.data, std::bit_not());
        set(TIFFTAG_ROWSPERSTRIP, m_size.height);
        set(TIFFTAG_COMPRESSION, m_details.isFaxCoded ? COMPRESSION_CCITTFAX4 : COMPRESSION_ADOBE_DEFLATE);
        m_tiff.check(TIFFWriteEncodedStrip(m_tiff.get(), 0, strip.data,
                                           static_cast<tmsize_t>(strip.spanBytes())) >= 0);
    }

    /// Compressed, but for odd depths: ImageJ takes the pages of an uncompressed stack to follow each other
    /// without a gap.
    void writeSamples() const
    {
        const int planes = m_isPlanar ? m_format.channels : 1;
        const std::size_t pixelBytes = m_format.pixelBytes() / planes;
        const std::size_t length = m_size.width * pixelBytes;
        const int stripRows =
            std::min(static_cast<int>(piecesOf<std::size_t>(1 << 18, length)), m_size.height);
        set(TIFFTAG_ROWSPERSTRIP, stripRows);
        const bool isPacked = m_bits != bitsOf(m_format.type);
        if (!isPacked) {
            set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
            set(TIFFTAG_ZIPQUALITY, 1);
        }
        // Not every reader knows the predictors for wider samples.
        if (!isFloat(m_format.type) && m_bits <= 16 && !isPacked)
            set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);

        std::vector<std::byte> strip(stripRows * length);
        for (int top = 0; top < m_size.height && m_page.reached(top); top += stripRows) {
            const int rows = std::min(stripRows, m_size.height - top);
            for (int plane = 0; plane < planes; ++plane) {
                for (int row = 0; row < rows; ++row)
                    m_page.copySamples(top + row, m_isPlanar ? std::optional(plane) : std::nullopt,
                                       &strip[row * length]);
                const int index = plane * piecesOf(m_size.height, stripRows) + top / stripRows;
                const std::size_t size = isPacked ? packRows({strip.data(), rows * length}, length,
                                                             bitsOf(m_format.type) / 8, m_bits)
                                                  : rows * length;
                m_tiff.check(TIFFWriteEncodedStrip(m_tiff.get(), index, strip.data(),
                                                   static_cast<tmsize_t>(size)) >= 0);
            }
        }
    }

    const TiffHandle& m_tiff;
    const Encoding& m_page;
    const TiffDetails& m_details;
    SampleFormat m_format;
    Size m_size;
    /// As in the page that was read.
    bool m_hasSameSamples;
    /// A description may count on that.
    bool m_isPlanar;
    int m_bits;
};

/// Gives each page that has `more` entries a new directory with both kinds, where libtiff's win.
void mergeDirectories(OutputFile& file, TiffForm form, const TiffAppender& appender,
                      std::vector<TiffAppender::Entries> more)
{
    const auto numberAt = [&](std::uint64_t offset, int size) {
        return Bytes(file.readAt(offset, size), form.order).wideNumber(0, size);
    };
    const auto endOfEntries = [form](std::uint64_t directory, std::uint64_t count) {
        return directory + form.countSize() + count * form.entrySize();
    };
    // Where the offset of the next directory lies.
    std::uint64_t link = form.offsetSize;
    for (TiffAppender::Entries& entries : more) {
        const std::uint64_t start = numberAt(link, form.offsetSize);
        const std::uint64_t end = endOfEntries(start, numberAt(start, form.countSize()));
        if (entries.empty()) {
            link = end;
            continue;
        }
        for (std::uint64_t at = endOfEntries(start, 0); at < end; at += form.entrySize())
            entries[static_cast<int>(numberAt(at, 2))] = file.readAt(at, form.entrySize());
        const std::uint64_t merged = appender.directory(entries, numberAt(end, form.offsetSize));
        file.writeAt(link, encoded(merged, form.offsetSize, form.order));
        link = endOfEntries(merged, entries.size());
    }
}

class TiffEncoder final : public PageEncoder {
public:
    void add(const Encoding& page) override
    {
        const TiffDetails& details = page.metadata.tiff;
        if (!m_tiff)
            start(page);
        // As pixels, the bands stay pages of their own.
        if (page.pageCount > 1 && details.bandCount > 0 && page.samples != nullptr)
            addBand(page);
        else
            writePage(page);
        if (++m_pagesAdded < page.pageCount || page.control.cancelled())
            return;
        m_tiff.reset();
        mergeDirectories(page.file, m_form, appenderFor(page.file), std::move(m_moreEntries));
    }

private:
    TiffAppender appenderFor(OutputFile& file) const
    {
        return {m_form, [&file](std::string_view bytes) {
                    const auto offset = roundedUp<std::uint64_t>(file.size(), 2);
                    file.writeAt(offset, bytes);
                    return offset;
                }};
    }

    void start(const Encoding& page)
    {
        const std::string_view exif = page.metadata.exif;
        const int pages = std::max(page.pageCount - page.metadata.tiff.bandCount, 1);
        const bool isBig =
            page.sampleFormat().pixelBytes() * page.pixels.size.area() * pages > largestClassicPixels;
        m_form = {exif.empty() && page.metadata.tiff.isBigEndian ? std::endian::big : tiffOrder(exif),
                  isBig ? 8 : 4};
        const std::string mode =
            std::string(m_form.order == std::endian::big ? "wb" : "wl") + (isBig ? "8" : "");
        m_tiff = std::make_unique<TiffHandle>(page.file, mode.c_str());
        // A BigTIFF's longer header covers only the start of the block's first directory, which is made anew.
        page.file.append(exif.substr(std::min<std::size_t>(page.file.size(), exif.size())));
    }

    /// Collects a page's bands, and writes them with the last.
    void addBand(const Encoding& page)
    {
        const TiffDetails& details = page.metadata.tiff;
        if (details.band == 0) {
            m_banded = page.samples->copy();
            m_bandedMetadata = page.metadata;
        } else {
            m_banded.value().setChannel(details.band, *page.samples);
        }
        if (details.laterBands == 0)
            writePage({page.pixels, m_bandedMetadata, page.quality, page.file, page.control, page.losses,
                       page.coding, &m_banded.value(), page.pageCount - details.bandCount});
    }

    void writePage(const Encoding& page)
    {
        const bool isFirst = m_moreEntries.empty();
        PageWriter(*m_tiff, page).write(isFirst);

        const TiffAppender appender = appenderFor(page.file);
        TiffAppender::Entries& entries = m_moreEntries.emplace_back();
        if (isFirst && !page.metadata.exif.empty())
            entries = appender.copy(TiffDirectory::in(page.metadata.exif), TiffAppender::Values::InPlace,
                                    [](int tag) { return tag != TIFFTAG_YCBCRPOSITIONING; });
        for (const TiffTag& tag : tagsFor(page.metadata.tiff, page.shape()))
            entries[tag.number] = appender.entry(tag);
        // The page's own words for it may have more figures.
        if (const std::optional<double> blank = page.sampleFormat().blank;
            blank && !entries.contains(TIFFTAG_GDAL_NODATA))
            entries[TIFFTAG_GDAL_NODATA] =
                appender.entry({TIFFTAG_GDAL_NODATA, TIFF_ASCII, formatValue(*blank) + '\0'});
    }

    std::unique_ptr<TiffHandle> m_tiff;
    TiffForm m_form;
    int m_pagesAdded = 0;
    /// For each directory, those that libtiff did not write.
    std::vector<TiffAppender::Entries> m_moreEntries;
    std::optional<Samples> m_banded;
    Metadata m_bandedMetadata;
};

} // namespace

std::unique_ptr<PageEncoder> makeTiffEncoder()
{
    return std::make_unique<TiffEncoder>();
}

} // namespace satin
