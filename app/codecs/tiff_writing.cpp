// libvips writes no EXIF into a TIFF. But an EXIF block is itself a TIFF, with offsets from its own start. So
// it goes first in the file, where those offsets hold, maker's notes and all; libtiff writes the pixels after
// it; and the two first directories are merged.

#include "base/rounding.h"
#include "codecs/tiff_handle.h"
#include "metadata/photoshop_resources.h"
#include "metadata/tiff_description.h"
#include "picture/value_range.h"

#include <map>
#include <utility>

namespace satin {
namespace {

constexpr std::size_t headerSize = 8;
constexpr std::size_t entrySize = 12;
/// Offsets have 32 bits, and noise does not compress.
constexpr std::uint64_t largestClassicPixels = 4'000'000'000;

/// Writes one page and its directory.
class PageWriter {
public:
    PageWriter(const TiffHandle& tiff, const Encoding& page)
        : m_tiff(tiff), m_page(page), m_details(page.metadata.tiff), m_format(page.sampleFormat()),
          m_size(page.pixels.size), m_hasSameSamples(m_details.shape.type == m_format.type &&
                                                     m_details.shape.channels == m_format.channels),
          m_isPlanar(m_details.isPlanar && !m_details.description.empty())
    {
    }

    void write(bool isFirst) const
    {
        describeSamples();
        describeColours();
        describeScale();
        passOnDetails();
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
        set(TIFFTAG_BITSPERSAMPLE, m_page.coding.isBilevel ? 1 : bitsOf(m_format.type));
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
            const bool startsAtWhite =
                m_format.isInverted || m_details.showsInverted || m_page.coding.isBilevel;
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

    void passOnDetails() const
    {
        if (const std::string description = describedAs(m_details, m_page.shape()); !description.empty())
            set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
        else if (isOme(m_details.description))
            m_page.notes.push_back(
                Message("ome-left-out", "the OME description no longer fits, and was left out"));

        // A blank's own words may have more figures than `formatValue` gives, so they come second.
        if (m_format.blank)
            m_tiff.passOn({TIFFTAG_GDAL_NODATA, TIFF_ASCII, formatValue(*m_format.blank)});
        for (const TiffDetails::Tag& tag : m_details.tags) {
            const bool isImageJs = tag.number == imageJDataTag || tag.number == imageJCountsTag;
            const bool isAboutValues =
                tag.number == TIFFTAG_GDAL_NODATA || tag.number == TIFFTAG_GDAL_METADATA;
            if (isImageJs ? m_details.shape == m_page.shape() : m_hasSameSamples || !isAboutValues)
                m_tiff.passOn(tag);
        }
    }

    /// As faxes and scanners do, with 0 for white.
    void writeBits() const
    {
        Image bits = packedBits(m_page);
        const MutableView strip = bits.edit();
        std::transform(strip.data, strip.data + strip.spanBytes(), strip.data, std::bit_not());
        set(TIFFTAG_ROWSPERSTRIP, m_size.height);
        set(TIFFTAG_COMPRESSION, COMPRESSION_CCITTFAX4);
        m_tiff.check(TIFFWriteEncodedStrip(m_tiff.get(), 0, strip.data,
                                           static_cast<tmsize_t>(strip.spanBytes())) >= 0);
    }

    /// Always compressed: ImageJ takes the pages of an uncompressed stack to follow each other without a gap.
    void writeSamples() const
    {
        const int planes = m_isPlanar ? m_format.channels : 1;
        const std::size_t pixelBytes = m_format.pixelBytes() / planes;
        const std::size_t length = m_size.width * pixelBytes;
        const int stripRows =
            std::min(static_cast<int>(piecesOf<std::size_t>(1 << 18, length)), m_size.height);
        set(TIFFTAG_ROWSPERSTRIP, stripRows);
        set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        set(TIFFTAG_ZIPQUALITY, 1);
        // Not every reader knows the predictors for wider samples.
        if (!isFloat(m_format.type) && bitsOf(m_format.type) <= 16)
            set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);

        std::vector<std::byte> strip(stripRows * length);
        for (int top = 0; top < m_size.height && m_page.reached(top); top += stripRows) {
            const int rows = std::min(stripRows, m_size.height - top);
            for (int plane = 0; plane < planes; ++plane) {
                for (int row = 0; row < rows; ++row)
                    m_page.copySamples(top + row, m_isPlanar ? std::optional(plane) : std::nullopt,
                                       &strip[row * length]);
                const int index = plane * piecesOf(m_size.height, stripRows) + top / stripRows;
                m_tiff.check(TIFFWriteEncodedStrip(m_tiff.get(), index, strip.data(),
                                                   static_cast<tmsize_t>(rows * length)) >= 0);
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
};

/// Writes a first directory with the entries of both, where libtiff's win.
void mergeDirectories(OutputFile& file, std::endian order, std::uint32_t exifDirectory)
{
    const auto numberAt = [&](std::uint64_t offset, int size) {
        return Bytes(file.readAt(offset, size), order).number(0, size);
    };
    const std::uint64_t first = numberAt(4, 4);
    const std::string secondPage = file.readAt(first + 2 + entrySize * numberAt(first, 2), 4);
    std::map<std::uint32_t, std::string> entries;
    for (const std::uint64_t directory : {first, std::uint64_t{exifDirectory}}) {
        for (std::uint64_t at = directory + 2, left = numberAt(directory, 2); left > 0;
             at += entrySize, --left)
            entries.try_emplace(numberAt(at, 2), file.readAt(at, entrySize));
    }
    entries.erase(TIFFTAG_YCBCRPOSITIONING);

    std::string merged = encoded(entries.size(), 2, order);
    for (const auto& entry : entries)
        merged += entry.second;
    const std::uint64_t offset = roundedUp<std::uint64_t>(file.size(), 2);
    file.writeAt(offset, merged + secondPage);
    file.writeAt(4, encoded(offset, 4, order));
}

class TiffEncoder final : public PageEncoder {
public:
    void add(const Encoding& page) override
    {
        if (m_pagesWritten == 0)
            start(page);
        PageWriter(*m_tiff, page).write(m_pagesWritten == 0);
        if (++m_pagesWritten < page.pageCount || page.control.cancelled())
            return;
        m_tiff.reset();
        if (m_exifDirectory != 0)
            mergeDirectories(page.file, m_order, m_exifDirectory);
    }

private:
    void start(const Encoding& page)
    {
        std::string_view exif = page.metadata.exif;
        const bool isBig = page.sampleFormat().pixelBytes() * page.pixels.size.area() * page.pageCount >
                           largestClassicPixels;
        if (isBig && !std::exchange(exif, {}).empty())
            page.notes.push_back(
                Message("bigtiff-exif-not-written",
                        "Satin writes no EXIF data into a TIFF of over 4 GB, so it was left out"));
        m_order = exif.empty() && page.metadata.tiff.isBigEndian ? std::endian::big : tiffOrder(exif);
        const std::string mode = std::string(m_order == std::endian::big ? "wb" : "wl") + (isBig ? "8" : "");
        m_tiff = std::make_unique<TiffHandle>(page.file, mode.c_str());
        if (!exif.empty()) {
            page.file.append(exif.substr(headerSize));
            m_exifDirectory = Bytes(exif, m_order).u32(4);
        }
    }

    std::unique_ptr<TiffHandle> m_tiff;
    std::endian m_order = std::endian::little;
    std::uint32_t m_exifDirectory = 0;
    int m_pagesWritten = 0;
};

} // namespace

std::unique_ptr<PageEncoder> makeTiffEncoder()
{
    return std::make_unique<TiffEncoder>();
}

} // namespace satin
