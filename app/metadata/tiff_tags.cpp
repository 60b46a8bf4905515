#include "metadata/tiff_tags.h"

#include "containers/jpeg_segments.h"
#include "metadata/tiff_description.h"

#include <tiff.h>

#include <algorithm>
#include <array>
#include <span>

namespace satin {
namespace {

enum PrivateTag {
    PixelScale = 33'550,
    TiePoints = 33'922,
    Transformation = 34'264,
    GeoKeys = 34'735,
    GeoTexts = 34'737,
    PhotoshopLayers = 37'724,
    ImageJCounts = 50'838,
    ImageJData = 50'839,
    Polynomials = 50'844,
    Credentials = 52'545,
};

bool isAmong(int tag, std::initializer_list<std::pair<int, int>> ranges)
{
    return std::ranges::any_of(
        ranges, [tag](const auto& range) { return tag >= range.first && tag <= range.second; });
}

/// MetaMorph's and Zeiss's hold offsets, which would lead nowhere in another file.
bool holdsOffsets(const TiffTag& tag)
{
    return tag.type == TIFF_IFD || tag.type == TIFF_IFD8 ||
           isAmong(tag.number, {{33'628, 33'631}, {34'412, 34'412}});
}

/// Whether the georeferencing counts from a pixel's centre, and not from its corner.
bool countsFromCentres(const TiffDetails& page, std::endian order)
{
    constexpr std::uint32_t rasterTypeKey = 1025;
    const auto tag = std::ranges::find(page.tags, GeoKeys, &TiffTag::number);
    const Bytes keys(tag == page.tags.end() ? std::string_view() : tag->bytes, order);
    for (std::size_t at = 8; keys.holds(at, 8); at += 8) {
        if (keys.u16(at) == rasterTypeKey)
            return keys.u16(at + 6) == 2;
    }
    return false;
}

/// `scale` is the old pixels to a new one, across and down.
void scaleGeoreferencing(int tag, std::span<double> values, std::array<double, 2> scale, bool isFromCentres)
{
    constexpr std::size_t tiePointSize = 6;
    const double half = isFromCentres ? 0.5 : 0;
    for (const std::size_t axis : {0, 1}) {
        const double factor = scale.at(axis);
        if (tag == PixelScale && values.size() >= 2)
            values[axis] *= factor;
        for (std::size_t at = axis; tag == TiePoints && at < values.size(); at += tiePointSize)
            values[at] = (values[at] + half) / factor - half;
        for (std::size_t row = 0; tag == Transformation && row + 4 <= values.size(); row += 4) {
            values[row + 3] += values[row + axis] * half * (factor - 1);
            values[row + axis] *= factor;
        }
        // The offsets of the line and of the sample, which count from centres, and then their scales.
        if (tag == Polynomials && values.size() > 8) {
            values[3 - axis] = (values[3 - axis] + 0.5) / factor - 0.5;
            values[8 - axis] /= factor;
        }
    }
}

} // namespace

bool isAboutLayout(int tag)
{
    return isAmong(tag, {{TIFFTAG_SUBFILETYPE, TIFFTAG_FILLORDER},
                         {TIFFTAG_STRIPOFFSETS, TIFFTAG_STRIPBYTECOUNTS},
                         {TIFFTAG_PLANARCONFIG, TIFFTAG_PLANARCONFIG},
                         {TIFFTAG_FREEOFFSETS, TIFFTAG_GROUP4OPTIONS},
                         {TIFFTAG_TRANSFERFUNCTION, TIFFTAG_TRANSFERFUNCTION},
                         {TIFFTAG_PREDICTOR, TIFFTAG_SAMPLEFORMAT},
                         {TIFFTAG_INDEXED, TIFFTAG_YCBCRSUBSAMPLING},
                         {TIFFTAG_REFERENCEBLACKWHITE, TIFFTAG_XMLPACKET},
                         {TIFFTAG_MATTEING, TIFFTAG_TILEDEPTH},
                         {TIFFTAG_RICHTIFFIPTC, TIFFTAG_RICHTIFFIPTC},
                         {TIFFTAG_PHOTOSHOP, TIFFTAG_PHOTOSHOP},
                         {TIFFTAG_EXIFIFD, TIFFTAG_EXIFIFD},
                         {TIFFTAG_ICCPROFILE, TIFFTAG_ICCPROFILE},
                         {TIFFTAG_GPSIFD, TIFFTAG_GPSIFD},
                         {TIFFTAG_STONITS, TIFFTAG_STONITS},
                         {PhotoshopLayers, PhotoshopLayers},
                         {TIFFTAG_LERC_PARAMETERS, TIFFTAG_LERC_PARAMETERS}});
}

bool describesThePicture(int tag)
{
    // The last are Windows' rating, shooting data that some programs put here, and Windows' texts.
    return isAmong(tag, {{TIFFTAG_DOCUMENTNAME, TIFFTAG_MODEL},
                         {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION},
                         {TIFFTAG_PAGENAME, TIFFTAG_PAGENAME},
                         {TIFFTAG_RESOLUTIONUNIT, TIFFTAG_RESOLUTIONUNIT},
                         {TIFFTAG_SOFTWARE, TIFFTAG_HOSTCOMPUTER},
                         {TIFFTAG_YCBCRPOSITIONING, TIFFTAG_YCBCRPOSITIONING},
                         {TIFFTAG_COPYRIGHT, EXIFTAG_FNUMBER},
                         {0x4746, 0x4749},
                         {0x8822, 0x8824},
                         {0x8827, 0x8835},
                         {0x9000, 0x92ff},
                         {0x9c9b, 0x9c9f},
                         {0xa000, 0xa47f}});
}

bool isGeoreferencing(int tag)
{
    return tag == PixelScale || tag == TiePoints || tag == Transformation || tag == Polynomials ||
           (tag >= GeoKeys && tag <= GeoTexts);
}

void takeTiffTags(const TiffDirectory& directory, bool isFirstPage, Header& header)
{
    TiffDetails& details = header.metadata.tiff;
    const std::vector<int> numbers = directory.tags();
    // libtiff does not take the short lookup table that ImageJ gives a picture of 16 bits or more.
    const bool keepsTable = isImageJ(details.description) && details.colourMap.empty();
    // The ground is tied to the pixels as they are stored, so those stay unturned.
    const bool keepsTurn = std::ranges::any_of(numbers, isGeoreferencing);
    if (keepsTurn)
        header.orientation = 1;

    for (const int number : numbers) {
        const bool isKept =
            (number == TIFFTAG_COLORMAP && keepsTable) || (number == TIFFTAG_ORIENTATION && keepsTurn);
        const bool isElsewhere =
            isFirstPage ? describesThePicture(number)
                        : number == TIFFTAG_IMAGEDESCRIPTION || number == TIFFTAG_YCBCRPOSITIONING;
        if (number == PhotoshopLayers)
            header.lose(Loss::Kind::Content,
                        Message("photoshop-layers-left-out",
                                "Photoshop's layers were left out, and the flattened picture was read"));
        else if (number == Credentials)
            header.lose(Companion::Credentials);
        else if (!isFirstPage &&
                 (number == TIFFTAG_EXIFIFD || number == TIFFTAG_GPSIFD || number == TIFFTAG_XMLPACKET))
            header.lose(Loss::Kind::Tags,
                        Message("page-tags-left-out",
                                "the EXIF and XMP data of the pages after the first was left out"));
        else if (!isKept && (isElsewhere || isAboutLayout(number)))
            continue;
        else if (std::optional<TiffTag> tag = directory.tag(number); tag && !holdsOffsets(*tag))
            details.tags.push_back({number, tag->type, jpeg::withoutPictures(std::move(tag->bytes))});
        else
            header.leaveOut("tag " + std::to_string(number));
    }
}

std::string exifOfBigTiff(std::string_view file)
{
    const std::endian order = tiffOrder(file);
    std::string block =
        std::string(file.substr(0, 2)) + encoded(TIFF_VERSION_CLASSIC, 2, order) + encoded(0, 4, order);
    const TiffAppender appender({order}, block);
    const auto isWanted = [](int tag) {
        return describesThePicture(tag) || tag == TIFFTAG_ORIENTATION || tag == TIFFTAG_WHITEPOINT ||
               tag == TIFFTAG_PRIMARYCHROMATICITIES;
    };
    const std::uint64_t first =
        appender.directory(appender.copy(TiffDirectory::in(file), TiffAppender::Values::Copied, isWanted));
    return block.replace(4, 4, encoded(first, 4, order));
}

std::vector<TiffTag> tagsFor(const TiffDetails& page, const DataShape& written)
{
    std::vector<TiffTag> tags = page.tags;
    std::erase_if(tags, [&](const TiffTag& tag) {
        if (tag.number == ImageJCounts || tag.number == ImageJData)
            return written != page.shape;
        return (written.type != page.shape.type || written.channels != page.shape.channels) &&
               isAmong(tag.number, {{TIFFTAG_MINSAMPLEVALUE, TIFFTAG_MAXSAMPLEVALUE},
                                    {TIFFTAG_COLORMAP, TIFFTAG_COLORMAP},
                                    {TIFFTAG_SMINSAMPLEVALUE, TIFFTAG_SMAXSAMPLEVALUE},
                                    {TIFFTAG_GDAL_METADATA, TIFFTAG_GDAL_NODATA}});
    });

    const std::endian order = page.isBigEndian ? std::endian::big : std::endian::little;
    for (TiffTag& tag : tags) {
        if (written.size == page.shape.size || !isGeoreferencing(tag.number) || tag.type != TIFF_DOUBLE)
            continue;
        std::vector<double> values;
        for (std::size_t at = 0; at < tag.bytes.size(); at += sizeof(double))
            values.push_back(std::bit_cast<double>(Bytes(tag.bytes, order).wideNumber(at, sizeof(double))));
        scaleGeoreferencing(tag.number, values,
                            {1.0 * page.shape.size.width / written.size.width,
                             1.0 * page.shape.size.height / written.size.height},
                            countsFromCentres(page, order));
        tag.bytes.clear();
        for (const double value : values)
            tag.bytes += encoded(std::bit_cast<std::uint64_t>(value), sizeof(double), order);
    }
    return tags;
}

} // namespace satin
