// Picks a decoder for each page of a TIFF, and reads the tags. libvips decodes the common layouts, palettes,
// CMYK and Lab.

#include "base/text.h"
#include "codecs/tiff/tiff_bands.h"
#include "codecs/tiff/tiff_samples.h"
#include "codecs/vips.h"
#include "metadata/photoshop_resources.h"
#include "metadata/tiff_description.h"
#include "metadata/tiff_tags.h"

#include <array>
#include <utility>

namespace satin {
namespace {

/// For what only libtiff's own conversion reads rightly: plain YCbCr, the old kind of JPEG, and LogL.
class ConvertingDecoder final : public Decoder {
public:
    ConvertingDecoder(std::string_view file, const TiffPage& page) : m_tiff(file, page.directory)
    {
        header.setSize(m_tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                       m_tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        header.decoderBytes = header.size.area() * sizeof(std::uint32_t);
    }

    bool decode(RowSink& sink) override
    {
        // Asked for the file's own orientation, libtiff flips nothing.
        Image raster(header.size, {Channels::Rgba, Depth::Eight});
        m_tiff.check(TIFFReadRGBAImageOriented(m_tiff.get(), raster.width(), raster.height(),
                                               raster.edit().row<std::uint32_t>(0),
                                               m_tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
        RowBuffer row(header);
        for (int y = 0; y < raster.height(); ++y) {
            for (int index = 0; index < 3 * raster.width(); ++index)
                row.set(index, raster.view().row<std::uint32_t>(y)[index / 3] >> (index % 3 * 8));
            if (!sink.put(y, row.view()))
                return false;
        }
        return true;
    }

private:
    TiffHandle m_tiff;
};

/// libvips 8.18 only warns of a tile that it cannot read.
void checkTiles(const TiffHandle& tiff)
{
    const std::unique_ptr<void, decltype(&_TIFFfree)> tile(_TIFFmalloc(TIFFTileSize(tiff.get())), _TIFFfree);
    tiff.check(tile != nullptr);
    for (std::uint32_t index = 0; index < TIFFNumberOfTiles(tiff.get()); ++index)
        tiff.check(TIFFReadEncodedTile(tiff.get(), index, tile.get(), -1) >= 0);
}

[[noreturn]] void refuseKind(const Message& kind)
{
    throw Error(Error::Kind::File,
                Message("tiff-unsupported", "it is a TIFF with %1, which Satin does not read", kind));
}

bool suitsVips(const TiffLayout& layout)
{
    const bool hasUsualDepth = layout.bits == 1 ? layout.samples == 1
                                                : (layout.bits == 8 || layout.bits == 16) &&
                                                      layout.photometric != PHOTOMETRIC_MINISWHITE;
    return hasUsualDepth && layout.sampleFormat == SAMPLEFORMAT_UINT && !layout.isTiled &&
           layout.samples == layout.colours() + (layout.alpha ? 1 : 0);
}

/// GDAL's mark for pixels that have no data.
std::optional<double> blankOf(const TiffDirectory& directory)
{
    const std::optional<TiffTag> tag = directory.tag(TIFFTAG_GDAL_NODATA);
    return tag ? parseDecimal(trimmed(tag->bytes.c_str())) : std::nullopt;
}

/// Photoshop's extra channels are saved selections, and so is a fourth one in anything but a map.
int bandCountOf(const TiffHandle& tiff, const TiffLayout& layout, const TiffDirectory& directory)
{
    const int extras = layout.samples - layout.colours() - (layout.alpha ? 1 : 0);
    const bool isSelection =
        layout.colours() == 3 && extras == 1 && std::ranges::none_of(directory.tags(), isGeoreferencing);
    return layout.photometric > PHOTOMETRIC_RGB || layout.compression == COMPRESSION_OJPEG || isSelection ||
                   namesChannels(tiff.block(TIFFTAG_PHOTOSHOP))
               ? 0
               : std::max(extras, 0);
}

/// In a microscope's file, a palette only says how to show the measured values.
void takeLookupTable(const TiffHandle& tiff, TiffLayout& layout, TiffDetails& details)
{
    std::array<const std::uint16_t*, 3> colours{};
    if (layout.photometric == PHOTOMETRIC_PALETTE && (layout.bits == 8 || layout.bits == 16) &&
        TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, colours.data(), &colours[1], &colours[2]) != 0) {
        for (const std::uint16_t* colour : colours)
            details.colourMap.insert(details.colourMap.end(), colour, colour + (1 << layout.bits));
    }
    details.showsInverted = layout.photometric == PHOTOMETRIC_MINISWHITE && layout.bits >= 8;
    if (details.showsInverted || !details.colourMap.empty())
        layout.photometric = PHOTOMETRIC_MINISBLACK;
}

class TiffDecoder final : public Decoder {
public:
    explicit TiffDecoder(std::string_view file) : m_file(file), m_pages(pagesOf(file, header))
    {
        const std::string description = TiffHandle(file).text(TIFFTAG_IMAGEDESCRIPTION);
        m_isFromMicroscope = isImageJ(description) || isOme(description);
        for (int number = 0; number < std::ssize(m_pages); ++number) {
            // Only a file whose first page has bands is searched for more.
            const int bands = number == 0 || std::ssize(m_places) > number ? bandCountAt(number) : 0;
            for (int band = 0; band <= bands; ++band)
                m_places.push_back({number, band});
        }
        m_first = decoderFor(0);
        const Header surveyed = std::exchange(header, m_first->header);
        for (const auto& [kind, message] : surveyed.losses)
            header.lose(kind, message);
        for (const Message& note : surveyed.notes)
            header.note(note);
        header.pageCount = static_cast<int>(m_places.size());
    }

    bool decode(RowSink& sink) override { return m_first->decode(sink); }
    std::optional<Samples> decodeSamples(const Control& control) override
    {
        return m_first->decodeSamples(control);
    }
    std::unique_ptr<Decoder> openPage(int page) const override
    {
        const auto [number, band] = m_places.at(page);
        return m_bands.open(decoderFor(number), number, band);
    }
    int seriesOf(int page) const override { return m_places.at(page).band; }

private:
    struct Place {
        int number;
        /// Counted from 1. The colours are 0.
        int band;
    };

    int bandCountAt(int number) const
    {
        const std::uint64_t directory = m_pages.at(number).directory;
        const TiffHandle tiff(m_file, directory);
        const int bands = bandCountOf(tiff, TiffLayout(tiff), TiffDirectory::in(m_file, directory));
        constexpr std::size_t mostPages = 1'000'000;
        if (m_places.size() + bands > mostPages)
            refuseDamaged({});
        return bands;
    }

    std::unique_ptr<Decoder> decoderFor(int number) const
    {
        const TiffPage& page = m_pages.at(number);
        const TiffHandle tiff(m_file, page.directory);
        TiffLayout layout(tiff);
        TiffDetails details;
        if (m_isFromMicroscope)
            takeLookupTable(tiff, layout, details);
        std::unique_ptr<Decoder> decoder = pixelsOf(tiff, page, layout);

        Header& found = decoder->header;
        const SampleFormat format = found.samples.value_or(sampleFormatOf(found.format));
        details.shape = {found.size, format.channels, format.type, static_cast<int>(m_pages.size())};
        details.isPlanar = layout.isPlanar;
        details.startsAtBlack = layout.photometric == PHOTOMETRIC_MINISBLACK;
        details.isFaxCoded =
            layout.compression >= COMPRESSION_CCITTRLE && layout.compression <= COMPRESSION_CCITTFAX4;
        details.laterBands =
            static_cast<int>(std::ranges::upper_bound(m_places, number, {}, &Place::number) -
                             std::ranges::lower_bound(m_places, number, {}, &Place::number)) -
            1;
        details.bandCount = static_cast<int>(m_places.size() - m_pages.size());
        if (std::string description = tiff.text(TIFFTAG_IMAGEDESCRIPTION);
            page.shift == 0 && (number > 0 || describesPages(description)))
            details.description = std::move(description);
        found.metadata.tiff = std::move(details);
        found.metadata.coding.isBilevel = layout.bits == 1 && found.format.channels == Channels::Grey;
        readTags(tiff, found);
        if (page.shift == 0)
            takeTiffTags(TiffDirectory::in(m_file, page.directory), number == 0, found);
        if (found.metadata.profile.empty() && !found.statesColours && format.levelCount == 0 &&
            layout.photometric <= PHOTOMETRIC_RGB) {
            const bool isMeasured = m_isFromMicroscope || isSignedInteger(format.type) ||
                                    describesMeasurements(found.metadata.tiff);
            found.sixteenBits = isMeasured ? SixteenBits::Measurements : SixteenBits::MeasurementsIfDark;
        }
        return decoder;
    }

    std::unique_ptr<Decoder> pixelsOf(const TiffHandle& tiff, const TiffPage& page,
                                      const TiffLayout& layout) const
    {
        if (TIFFIsCODECConfigured(static_cast<std::uint16_t>(layout.compression)) == 0)
            refuseKind(Message("tiff-compression", "compression %1", layout.compression));
        if (layout.photometric <= PHOTOMETRIC_RGB && layout.compression != COMPRESSION_OJPEG) {
            const std::optional<double> blank = blankOf(TiffDirectory::in(m_file, page.directory));
            if (blank || m_pages.size() > 1 || m_isFromMicroscope || !suitsVips(layout))
                return openTiffSamples(m_file, page, layout, blank);
        } else if ((layout.photometric == PHOTOMETRIC_YCBCR && layout.compression != COMPRESSION_JPEG) ||
                   layout.compression == COMPRESSION_OJPEG || layout.photometric == PHOTOMETRIC_LOGL) {
            if (std::array<char, 1024> reason{}; TIFFRGBAImageOK(tiff.get(), reason.data()) == 0)
                refuseKind(samplesOf(layout));
            return std::make_unique<ConvertingDecoder>(m_file, page);
        }
        try {
            return openTiffWithVips(m_file, page.index, layout.alpha == 0, [file = m_file, page, layout] {
                if (layout.isTiled)
                    checkTiles(TiffHandle(file, page.directory));
            });
        } catch (const Error& error) {
            // libtiff has read the directory, so it is sound.
            if (error.message().code != "file-damaged-because")
                throw;
            refuseKind(samplesOf(layout));
        }
    }

    static Message samplesOf(const TiffLayout& layout)
    {
        return Message("tiff-layout", "%1 samples of %2 bits in colour model %3", layout.samples, layout.bits,
                       layout.photometric);
    }

    void readTags(const TiffHandle& tiff, Header& found) const
    {
        Metadata& metadata = found.metadata;
        if (!found.statesColours)
            metadata.profile = tiff.block(TIFFTAG_ICCPROFILE);
        metadata.xmp = tiff.block(TIFFTAG_XMLPACKET);
        metadata.photoshop = tiff.block(TIFFTAG_PHOTOSHOP);
        const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
        found.orientation = orientation >= 1 && orientation <= 8 ? orientation : 1;

        const Resolution stated{tiff.field<float>(TIFFTAG_XRESOLUTION),
                                tiff.field<float>(TIFFTAG_YRESOLUTION)};
        TiffDetails& details = metadata.tiff;
        details.resolutionUnit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
        metadata.resolution = tiffResolution(stated.x, stated.y, details.resolutionUnit);
        if (m_isFromMicroscope && stated.x > 0 && stated.y > 0)
            details.pixelsAUnit = stated;
        details.isBigEndian = TIFFIsBigEndian(tiff.get()) != 0;
    }

    std::string_view m_file;
    std::vector<TiffPage> m_pages;
    /// For each page that Satin counts.
    std::vector<Place> m_places;
    mutable TiffBands m_bands;
    bool m_isFromMicroscope = false;
    std::unique_ptr<Decoder> m_first;
};

} // namespace

std::unique_ptr<Decoder> openTiff(std::string_view file)
{
    return std::make_unique<TiffDecoder>(file);
}

bool isRawInsideTiff(std::string_view file)
{
    if (file.size() > 8 && file.substr(8).starts_with("CR\2"))
        return true;
    const TiffHandle tiff(file);
    std::uint16_t children = 0;
    const void* data = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &children, &data);
    const bool isPreview = (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
    return (isPreview && children > 0) || TIFFGetField(tiff.get(), TIFFTAG_DNGVERSION, &data) != 0 ||
           tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CFA;
}

} // namespace satin
