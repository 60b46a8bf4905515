// The structures that Satin reads by itself, in JPEG, HEIF, TIFF and FITS, and what it makes of their tags.

#include "codecs/codec.h"
#include "codecs/heif_companions.h"
#include "containers/jpeg_segments.h"
#include "files/content_hash.h"
#include "files/file_format.h"
#include "fuzz/fuzz.h"
#include "metadata/fits_header.h"
#include "metadata/privacy.h"
#include "metadata/tiff_tags.h"
#include "storage/file_bytes.h"

namespace {

using namespace satin;

void readJpeg(std::string_view file)
{
    test::require(jpeg::withoutPictures(std::string(file)).size() == file.size());
    jpeg::codedPartOf(file);
    openJpeg(file, {});
}

void readHeif(std::string_view file)
{
    const HeifItems items(file);
    Header header;
    readCompanions(file, items, {}, header);
    items.isGrey(items.primary());
    items.withPrimary(items.primary());
}

void readTiff(std::string_view file)
{
    Header header;
    TiffDetails& details = header.metadata.tiff;
    details.shape.size = {4, 4};
    details.isBigEndian = tiffOrder(file) == std::endian::big;
    takeTiffTags(TiffDirectory::in(file), true, header);
    tagsFor(details, {{2, 2}});
    TiffDirectory::in(exifOfBigTiff(file));
}

void readFits(std::string_view file)
{
    const auto bytes = std::make_shared<const FileBytes>(std::in_place, std::string(file));
    const std::unique_ptr<Decoder> decoder = openFits(bytes, {});
    const std::unique_ptr<Decoder> last = decoder->openPage(decoder->header.pageCount - 1);
    const Samples small = last->decodeSamples({}).value().reduced({1, 1});
    Metadata& metadata = last->header.metadata;
    dropLocation(metadata);
    headerFor(metadata.fits.value(), {small.size(), 1, small.format().type, 1}, small.format());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string_view file = test::textOf(data, size);
    const std::optional<FileFormat> format = formatOfContent(file);
    if (!format)
        return 0;
    contentHash(file, *format);
    test::unlessRefused([&] {
        if (format == FileFormat::Jpeg)
            readJpeg(file);
        else if (format == FileFormat::Avif || format == FileFormat::Heic)
            readHeif(file);
        else if (format == FileFormat::Tiff)
            readTiff(file);
        else if (format == FileFormat::Fits)
            readFits(file);
        return true;
    });
    return 0;
}
