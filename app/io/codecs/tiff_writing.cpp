// libvips writes no EXIF into a TIFF. But an EXIF block is itself a TIFF, with offsets from its own start. So
// it goes first in the file, where those offsets hold, maker's notes and all; libtiff writes the pixels after
// it; and the two first directories are merged.

#include "base/rounding.h"
#include "io/codecs/tiff_handle.h"

#include <cstring>
#include <map>

namespace satin::io {
namespace {

constexpr std::size_t headerSize = 8;
constexpr std::size_t entrySize = 12;
/// Offsets have 32 bits, and noise does not compress.
constexpr std::uint64_t largestClassicPixels = 4'000'000'000;

void describe(const TiffHandle& tiff, const Encoding& encoding, int stripRows)
{
    const auto set = [&](ttag_t tag, auto... values) {
        tiff.check(TIFFSetField(tiff.get(), tag, values...) != 0);
    };
    const auto setBlock = [&](ttag_t tag, const std::string& block) {
        if (!block.empty())
            set(tag, static_cast<std::uint32_t>(block.size()), block.data());
    };
    const PixelFormat format = encoding.pixels.format;
    set(TIFFTAG_IMAGEWIDTH, encoding.pixels.size.width);
    set(TIFFTAG_IMAGELENGTH, encoding.pixels.size.height);
    set(TIFFTAG_BITSPERSAMPLE, format.bits());
    set(TIFFTAG_SAMPLESPERPIXEL, format.channelCount());
    set(TIFFTAG_PHOTOMETRIC, format.colourCount() == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, stripRows);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    set(TIFFTAG_ZIPQUALITY, 1);
    if (const std::uint16_t meaning = EXTRASAMPLE_UNASSALPHA; format.hasAlpha())
        set(TIFFTAG_EXTRASAMPLES, 1, &meaning);
    if (const auto& resolution = encoding.metadata.resolution) {
        set(TIFFTAG_XRESOLUTION, resolution->x);
        set(TIFFTAG_YRESOLUTION, resolution->y);
        set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    }
    setBlock(TIFFTAG_ICCPROFILE, encoding.metadata.profile);
    setBlock(TIFFTAG_XMLPACKET, encoding.metadata.xmp);
    setBlock(TIFFTAG_RICHTIFFIPTC, encoding.metadata.iptc);
}

void writeImage(const Encoding& encoding, const char* mode, std::string_view exif)
{
    const View& pixels = encoding.pixels;
    const std::size_t length = pixels.rowBytes();
    const int stripRows =
        std::min(static_cast<int>(piecesOf<std::size_t>(1 << 18, length)), pixels.size.height);
    const TiffHandle tiff(encoding.file, mode);
    if (!exif.empty())
        encoding.file.append(exif.substr(headerSize));
    describe(tiff, encoding, stripRows);
    std::vector<std::byte> strip(stripRows * length);
    for (int top = 0; top < pixels.size.height; top += stripRows) {
        if (!encoding.reached(top))
            return;
        const int rows = std::min(stripRows, pixels.size.height - top);
        for (int row = 0; row < rows; ++row)
            std::memcpy(&strip[row * length], pixels.row(top + row), length);
        tiff.check(TIFFWriteEncodedStrip(tiff.get(), top / stripRows, strip.data(),
                                         static_cast<tmsize_t>(rows * length)) >= 0);
    }
    tiff.check(TIFFWriteDirectory(tiff.get()) != 0);
}

/// Writes a first directory with the entries of both, where libtiff's win.
void mergeDirectories(OutputFile& file, std::endian order, std::uint32_t exifDirectory)
{
    const auto numberAt = [&](std::uint64_t offset, int size) {
        return Bytes(file.readAt(offset, size), order).number(0, size);
    };
    std::map<std::uint32_t, std::string> entries;
    for (const std::uint64_t directory : {numberAt(4, 4), exifDirectory}) {
        for (std::uint64_t at = directory + 2, left = numberAt(directory, 2); left > 0;
             at += entrySize, --left)
            entries.try_emplace(numberAt(at, 2), file.readAt(at, entrySize));
    }
    entries.erase(TIFFTAG_YCBCRPOSITIONING);

    std::string merged = encoded(entries.size(), 2, order);
    for (const auto& entry : entries)
        merged += entry.second;
    const std::uint64_t offset = roundedUp<std::uint64_t>(file.size(), 2);
    file.writeAt(offset, merged + encoded(0, 4, order));
    file.writeAt(4, encoded(offset, 4, order));
}

} // namespace

void encodeTiff(const Encoding& encoding)
{
    const std::string& exif = encoding.metadata.exif;
    if (encoding.pixels.rowBytes() * encoding.pixels.size.height > largestClassicPixels) {
        if (!exif.empty())
            encoding.notes.push_back(
                Message("bigtiff-exif-not-written",
                        "Satin writes no EXIF data into a TIFF of over 4 GB, so it was left out"));
        writeImage(encoding, "w8", {});
        return;
    }
    const std::endian order = tiffOrder(exif);
    writeImage(encoding, order == std::endian::big ? "wb" : "wl", exif);
    if (!exif.empty() && !encoding.control.cancelled())
        mergeDirectories(encoding.file, order, Bytes(exif, order).u32(4));
}

} // namespace satin::io
