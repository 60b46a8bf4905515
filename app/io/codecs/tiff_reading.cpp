// libvips decodes the common layouts. libtiff takes the ones that libvips 8.14 refuses or misreads: odd
// depths, floats, signed samples, tiled planes and YCbCr.

#include "base/rounding.h"
#include "io/codecs/tiff_handle.h"
#include "io/codecs/vips.h"
#include "io/common/pixel_conversion.h"

#include <array>
#include <cmath>
#include <cstring>

namespace satin::io {
namespace {

struct Layout {
    explicit Layout(const TiffHandle& tiff)
        : photometric(tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)),
          compression(tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION)),
          bits(tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
          samples(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
          sampleFormat(tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT)),
          planar(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
          tiled(TIFFIsTiled(tiff.get()) != 0)
    {
    }

    int colours() const { return photometric == PHOTOMETRIC_RGB ? 3 : 1; }

    bool isUnusualGreyOrRgb() const
    {
        const bool common =
            (bits == 8 || bits == 16 || (samples == 1 && std::has_single_bit(0U + bits) && bits < 8)) &&
            sampleFormat == SAMPLEFORMAT_UINT && !(tiled && planar) && samples <= colours() + 1;
        return photometric <= PHOTOMETRIC_RGB && !common;
    }

    bool isPlainYCbCr() const
    {
        return photometric == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG &&
               compression != COMPRESSION_OJPEG;
    }

    int photometric;
    int compression;
    int bits;
    int samples;
    int sampleFormat;
    bool planar;
    bool tiled;
};

/// An IEEE number of 16 or 24 bits.
double smallFloat(std::uint64_t stored, int exponentBits, int fractionBits)
{
    const int exponent = static_cast<int>(stored >> fractionBits) & ((1 << exponentBits) - 1);
    const std::uint64_t fraction = stored & ((1U << fractionBits) - 1);
    const int bias = (1 << (exponentBits - 1)) - 1;
    const double size = std::ldexp(static_cast<double>(fraction + (exponent > 0 ? 1U << fractionBits : 0)),
                                   std::max(exponent, 1) - bias - fractionBits);
    return stored >> (exponentBits + fractionBits) != 0 ? -size : size;
}

/// libtiff gives whole bytes in the machine's order, and other depths packed from the top bit down.
std::uint64_t storedSample(const std::uint8_t* row, std::size_t index, int bits)
{
    std::uint64_t value = 0;
    if (bits % 8 == 0) {
        std::memcpy(&value, row + index * bits / 8, bits / 8);
        return std::endian::native == std::endian::big ? value >> (64 - bits) : value;
    }
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    return value;
}

class LibtiffDecoder : public Decoder {
protected:
    LibtiffDecoder(std::string_view file, Size size) : tiff(file), layout(tiff)
    {
        header.size = size;
        header.metadata.profile = tiff.block(TIFFTAG_ICCPROFILE);
        header.metadata.xmp = tiff.block(TIFFTAG_XMLPACKET);
        header.orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
        header.noteCount(TIFFNumberOfDirectories(tiff.get()), Parts::Pages);
    }

    /// The size of a tile or a strip, which libtiff decodes whole.
    Size blockSize() const
    {
        const std::uint32_t width =
            layout.tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : header.size.width;
        const std::uint32_t height =
            layout.tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                         : std::min<std::uint32_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                   header.size.height);
        checkImageSize(width, height);
        return {static_cast<int>(width), static_cast<int>(height)};
    }

    TiffHandle tiff;
    Layout layout;
};

class SampleDecoder final : public LibtiffDecoder {
public:
    SampleDecoder(std::string_view file, Size size) : LibtiffDecoder(file, size)
    {
        const int bits = layout.bits;
        const bool known = layout.sampleFormat == SAMPLEFORMAT_IEEEFP
                               ? bits == 16 || bits == 24 || bits == 32 || bits == 64
                               : layout.sampleFormat <= SAMPLEFORMAT_VOID && bits >= 1 && bits <= 32;
        if (!known || layout.samples < layout.colours())
            throw Error(Error::Kind::File,
                        Message("tiff-samples-unsupported",
                                "its %1-bit samples are of a kind that Satin does not read", bits));
        header.format = {static_cast<Channels>(std::min(layout.samples, layout.colours() + 1)),
                         bits > 8 ? Depth::Sixteen : Depth::Eight};
        if (layout.samples > header.format.channelCount())
            header.note(Message("extra-channels-left-out", "channels beyond colour and alpha were left out"));
        if (layout.sampleFormat == SAMPLEFORMAT_IEEEFP)
            header.note(FloatSamples::note());
        else if (bits > 16)
            header.note(Message("samples-reduced", "%1-bit samples were reduced to 16 bits", bits));
        if (layout.sampleFormat == SAMPLEFORMAT_INT)
            header.note(Message("signed-samples-shifted",
                                "signed samples were shifted, so that zero is middle grey"));
        // A band as it is stored, and again as it is converted. A file may be one strip.
        header.decoderBytes =
            2 * header.pixelBytes() / size.height * std::min(blockSize().height, size.height);
    }

    bool decode(RowSink& sink) override
    {
        const Size block = blockSize();
        Image band({header.size.width, std::min(block.height, header.size.height)}, header.format);
        for (int top = 0; top < header.size.height; top += block.height) {
            const int rows = std::min(block.height, header.size.height - top);
            for (int left = 0; left < header.size.width; left += block.width) {
                const MutableView target =
                    band.edit().cropped({left, 0, std::min(block.width, header.size.width - left), rows});
                for (int plane = 0; plane < (layout.planar ? header.format.channelCount() : 1); ++plane)
                    readBlock({left, top}, plane, target);
            }
            if (!sink.put(top, band.view().cropped({0, 0, header.size.width, rows})))
                return false;
        }
        if (tiff.firstExtraSample() == EXTRASAMPLE_ASSOCALPHA)
            unpremultiply(sink.upright());
        m_floats.noteClipping(header);
        return true;
    }

private:
    void readBlock(Point origin, int plane, const MutableView& target)
    {
        TIFF* file = tiff.get();
        const tmsize_t rowBytes = layout.tiled ? TIFFTileRowSize(file) : TIFFScanlineSize(file);
        const tmsize_t wanted = rowBytes * target.size.height;
        tiff.check(rowBytes > 0);
        // Left untouched until libtiff fills it, so that a lying header costs no memory.
        const std::unique_ptr<void, decltype(&_TIFFfree)> stored(_TIFFmalloc(wanted), _TIFFfree);
        if (!stored)
            throw std::bad_alloc();
        tiff.check(wanted ==
                   (layout.tiled
                        ? TIFFReadEncodedTile(file, TIFFComputeTile(file, origin.x, origin.y, 0, plane),
                                              stored.get(), wanted)
                        : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, origin.y, plane), stored.get(),
                                               wanted)));
        for (int y = 0; y < target.size.height; ++y) {
            withSampleType(header.format.depth, [&]<typename Sample>(Sample) {
                convertRow(static_cast<const std::uint8_t*>(stored.get()) + y * rowBytes, plane,
                           target.row<Sample>(y), target.size.width);
            });
        }
    }

    template <typename Sample>
    void convertRow(const std::uint8_t* stored, int plane, Sample* row, std::size_t width)
    {
        const int channels = header.format.channelCount();
        for (int channel = plane; channel < (layout.planar ? plane + 1 : channels); ++channel) {
            const bool inverted = layout.photometric == PHOTOMETRIC_MINISWHITE && channel == 0;
            for (std::size_t x = 0; x < width; ++x) {
                const std::uint32_t value = converted(
                    storedSample(stored, layout.planar ? x : x * layout.samples + channel, layout.bits));
                row[x * channels + channel] = static_cast<Sample>(inverted ? ~value : value);
            }
        }
    }

    std::uint32_t converted(std::uint64_t stored)
    {
        const int bits = layout.bits;
        if (layout.sampleFormat == SAMPLEFORMAT_IEEEFP) {
            return m_floats.convert(bits == 64   ? std::bit_cast<double>(stored)
                                    : bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(stored))
                                    : bits == 24 ? smallFloat(stored, 7, 16)
                                                 : smallFloat(stored, 5, 10));
        }
        if (layout.sampleFormat == SAMPLEFORMAT_INT)
            stored ^= std::uint64_t{1} << (bits - 1);
        return rescaled(stored, (std::uint64_t{1} << bits) - 1, header.format.maximum());
    }

    FloatSamples m_floats;
};

class YCbCrDecoder final : public LibtiffDecoder {
public:
    YCbCrDecoder(std::string_view file, Size size) : LibtiffDecoder(file, size)
    {
        header.decoderBytes = size.area() * sizeof(std::uint32_t);
    }

    bool decode(RowSink& sink) override
    {
        // Asked for the file's own orientation, libtiff flips nothing.
        Image raster(header.size, {Channels::Rgba, Depth::Eight});
        tiff.check(TIFFReadRGBAImageOriented(tiff.get(), raster.width(), raster.height(),
                                             raster.edit().row<std::uint32_t>(0),
                                             tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
        RowBuffer row(header);
        for (int y = 0; y < raster.height(); ++y) {
            for (int index = 0; index < 3 * raster.width(); ++index)
                row.set(index, raster.view().row<std::uint32_t>(y)[index / 3] >> index % 3 * 8);
            if (!sink.put(y, row.view()))
                return false;
        }
        return true;
    }
};

/// A raw file is a TIFF whose first image is a small preview, which nobody wants in its place.
bool isCameraRaw(std::string_view file, const TiffHandle& tiff)
{
    std::uint16_t children = 0;
    const void* data = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &children, &data);
    const bool preview = (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
    return (preview && children > 0) || file.substr(8).starts_with("CR\2") ||
           TIFFGetField(tiff.get(), TIFFTAG_DNGVERSION, &data) != 0;
}

} // namespace

std::unique_ptr<Decoder> openTiff(std::string_view file)
{
    const TiffHandle tiff(file);
    if (isCameraRaw(file, tiff))
        refuseCameraRaw();
    Header limits;
    limits.setSize(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                   tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    const Layout layout(tiff);
    if (TIFFIsCODECConfigured(static_cast<std::uint16_t>(layout.compression)) == 0) {
        throw Error(Error::Kind::File, Message("tiff-compression-unsupported",
                                               "it is a TIFF with compression %1, which Satin does not read",
                                               layout.compression));
    }

    std::unique_ptr<Decoder> decoder;
    if (layout.isUnusualGreyOrRgb())
        decoder = std::make_unique<SampleDecoder>(file, limits.size);
    else if (layout.isPlainYCbCr())
        decoder = std::make_unique<YCbCrDecoder>(file, limits.size);
    else
        decoder = openWithVips(file, FileFormat::Tiff);

    Header& header = decoder->header;
    header.metadata.resolution =
        tiffResolution(tiff.field<float>(TIFFTAG_XRESOLUTION), tiff.field<float>(TIFFTAG_YRESOLUTION),
                       tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT));
    if (tiff.firstExtraSample() == EXTRASAMPLE_UNSPECIFIED)
        header.note(Message("extra-channel-as-alpha",
                            "an extra channel of no stated meaning was taken for transparency"));
    if (TIFFIsBigTIFF(tiff.get()) != 0 && tiff.field<std::uint64_t>(TIFFTAG_EXIFIFD) != 0)
        header.note(
            Message("bigtiff-exif-not-read", "the EXIF data of a BigTIFF cannot be read, and was left out"));
    return decoder;
}

} // namespace satin::io
