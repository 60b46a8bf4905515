#include "io/codecs/metadata.h"

#include "base/text.h"
#include "io/codecs/exiv2_tags.h"
#include "io/codecs/resolution.h"

#include <exiv2/image.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace satin::io {
namespace {

using namespace exiv;
using namespace std::string_view_literals;

constexpr std::uint16_t photoshopLayersTag = 0x935c;

double numberAt(const Exiv2::ExifData& tags, const char* key, double otherwise)
{
    const auto tag = tags.findKey(Exiv2::ExifKey(key));
    const Exiv2::Rational value =
        tag != tags.end() && tag->count() > 0 ? tag->toRational() : Exiv2::Rational{0, 0};
    return value.second != 0 ? static_cast<double>(value.first) / value.second : otherwise;
}

void setResolution(Exiv2::ExifData& tags, Resolution resolution)
{
    const auto rational = [](double value) { return Exiv2::URational(std::lround(value * 1000), 1000); };
    tags["Exif.Image.XResolution"] = rational(resolution.x);
    tags["Exif.Image.YResolution"] = rational(resolution.y);
    tags["Exif.Image.ResolutionUnit"] = std::uint16_t{2};
}

std::optional<Resolution> resolutionOf(const Exiv2::ExifData& tags)
{
    return tiffResolution(numberAt(tags, "Exif.Image.XResolution", 0),
                          numberAt(tags, "Exif.Image.YResolution", 0),
                          static_cast<int>(numberAt(tags, "Exif.Image.ResolutionUnit", 2)));
}

/// In a TIFF the first directory also lays out the pixels and holds layers, so only known tags may stay.
bool describesThePicture(const Exiv2::Exifdatum& tag)
{
    // Shooting data, which some programs put here, and GeoTIFF's tags.
    constexpr std::array<std::pair<int, int>, 8> ranges{{{0x829a, 0x829d},
                                                         {0x8822, 0x8835},
                                                         {0x9000, 0x92ff},
                                                         {0xa000, 0xa47f},
                                                         {0x830e, 0x830e},
                                                         {0x8482, 0x8482},
                                                         {0x85d8, 0x85d8},
                                                         {0x87af, 0x87b1}}};
    return std::ranges::any_of(
               ranges,
               [&](const auto& range) { return tag.tag() >= range.first && tag.tag() <= range.second; }) ||
           startsWithAny(
               tag.tagName(),
               "Artist Copyright DateTime DocumentName HostComputer ImageDescription Make Model "
               "PageName Rating ResolutionUnit Software XP XResolution YCbCrPositioning YResolution");
}

/// Whether a tag describes the old file's layout, or another image that it held.
bool isStale(const Exiv2::Exifdatum& tag)
{
    const std::string group = tag.groupName();
    const std::string name = tag.tagName();
    if (group == "Image")
        return !describesThePicture(tag);
    return startsWithAny(group, "Thumbnail Image SubImage SubThumb") || contains(group, "Preview") ||
           contains(name, "Preview") || contains(name, "Thumbnail");
}

void tidyExif(Header& header, Exiv2::ExifData tags)
{
    Metadata& metadata = header.metadata;
    if (const double stated = numberAt(tags, "Exif.Image.Orientation", 1);
        !header.orientation && stated >= 1 && stated <= 8)
        header.orientation = static_cast<int>(stated);
    if (!metadata.resolution)
        metadata.resolution = resolutionOf(tags);
    if (const auto stated = resolutionOf(tags); stated && header.isSideways())
        setResolution(tags, {stated->y, stated->x});

    if (tags.findKey(Exiv2::ExifKey(photoshopLayersTag, "Image")) != tags.end())
        header.note(Message("photoshop-layers-left-out",
                            "Photoshop's layers were left out, and the flattened picture was read"));
    eraseIf(tags, isStale);
    if (numberAt(tags, "Exif.Photo.PixelXDimension", 0) > 0) {
        tags["Exif.Photo.PixelXDimension"] = static_cast<std::uint32_t>(header.uprightSize().width);
        tags["Exif.Photo.PixelYDimension"] = static_cast<std::uint32_t>(header.uprightSize().height);
    }
    const Exiv2::ByteOrder order = orderOf(metadata.exif);
    metadata.exif = encodedExif(tags, order);
    // Some cameras keep a preview where Exiv2 cannot take it out.
    if (contains(metadata.exif, "\xff\xd8\xff\xdb"sv) || contains(metadata.exif, "\xff\xd8\xff\xc4"sv) ||
        contains(metadata.exif, "\xff\xd8\xff\xe0"sv)) {
        dropMakerNote(tags);
        metadata.exif = encodedExif(tags, order);
        header.note(Message("maker-notes-left-out",
                            "the camera maker's own notes were left out, as they hold an unblurred preview"));
    }
}

/// A packet with nothing stale in it stays as it is, byte for byte.
void tidyXmp(Header& header)
{
    std::string& packet = header.metadata.xmp;
    Exiv2::XmpData tags;
    packet = trimmed(packet);
    if (packet.empty())
        return;
    if (Exiv2::XmpParser::decode(tags, packet) != 0)
        throw Error(Error::Kind::File, Message("xmp-damaged", "the XMP data is damaged"));
    const auto erase = [&](std::string_view prefixes) {
        return eraseIf(
            tags, [&](const Exiv2::Xmpdatum& tag) { return startsWithAny(tag.key().substr(4), prefixes); });
    };
    const bool hadExtras = erase("hdrgm. HDRGainMap. apdi. Container. GContainer. GDepth. GImage. Device. "
                                 "GCamera.MotionPhoto GCamera.MicroVideo");
    if (hadExtras)
        header.note(Message("gain-map-left-out",
                            "the gain map, depth map or video that comes with the picture was left out"));
    // This points at more XMP in further segments of a JPEG: those maps, or else an editor's long history.
    const bool hadExtension = erase("xmpNote.");
    if (hadExtension && !hadExtras)
        header.note(Message("extended-xmp-left-out", "the XMP data beyond its first 64 KB was left out"));
    const bool hadStale = erase("tiff.Orientation xmp.Thumbnails xmp.PageInfo");
    const bool hadSize = header.isSideways() &&
                         erase("tiff.ImageWidth tiff.ImageLength exif.PixelXDimension exif.PixelYDimension");
    const bool hadColour =
        header.metadata.profile.empty() && erase("photoshop.ICCProfile photoshop.ColorMode");
    if (hadExtras || hadExtension || hadStale || hadSize || hadColour)
        packet = encodedXmp(tags);
}

void tidyIptc(Metadata& metadata, Exiv2::IptcData tags)
{
    if (tags.empty())
        tags = decodedIptc(metadata.iptc);
    eraseIf(tags, [](const Exiv2::Iptcdatum& tag) { return tag.tagName().starts_with("Preview"); });
    metadata.iptc = encodedIptc(tags);
}

/// What the decoders do not find: EXIF in a TIFF, the older ways to keep tags in a PNG, and IPTC inside
/// Photoshop's resources. Where Exiv2 cannot read the file, as with a BigTIFF, the decoder's findings stand.
void readContainer(std::string_view file, Metadata& metadata, Exiv2::ExifData& exif, Exiv2::IptcData& iptc)
{
    try {
        const auto image = Exiv2::ImageFactory::open(asBytes(file), static_cast<long>(file.size()));
        image->readMetadata();
        exif = image->exifData();
        iptc = image->iptcData();
        if (metadata.xmp.empty())
            metadata.xmp = image->xmpPacket();
    } catch (const std::exception&) {
        exif.clear();
    }
}

} // namespace

void tidyMetadata(Header& header, std::string_view file, FileFormat format)
{
    Metadata& metadata = header.metadata;
    const auto turn = takeTurn();
    Exiv2::ExifData exif;
    Exiv2::IptcData iptc;
    if (format == FileFormat::Jpeg || format == FileFormat::Png || format == FileFormat::Tiff)
        readContainer(file, metadata, exif, iptc);

    // Damaged tags are no reason to refuse a picture. But they cannot be tidied, so they cannot stay.
    const auto attempt = [&](const std::string& name, std::string& block, const auto& tidy) {
        try {
            tidy();
        } catch (const std::exception&) {
            block.clear();
            header.note(Message("metadata-damaged", "the %1 data is damaged and was left out", name));
        }
    };
    attempt("EXIF", metadata.exif,
            [&] { tidyExif(header, exif.empty() ? decodedExif(metadata.exif) : exif); });
    attempt("XMP", metadata.xmp, [&] { tidyXmp(header); });
    attempt("IPTC", metadata.iptc, [&] { tidyIptc(metadata, iptc); });
    if (metadata.resolution && header.isSideways())
        std::swap(metadata.resolution->x, metadata.resolution->y);
}

std::string exifWithResolution(const std::string& exif, Resolution resolution)
{
    const auto turn = takeTurn();
    Exiv2::ExifData tags = decodedExif(exif);
    if (resolutionOf(tags) == resolution)
        return exif;
    setResolution(tags, resolution);
    return encodedExif(tags, orderOf(exif));
}

std::string exifWithin(const std::string& exif, std::size_t limit)
{
    const auto turn = takeTurn();
    Exiv2::ExifData tags = decodedExif(exif);
    dropMakerNote(tags);
    for (;; tags.erase(std::ranges::max_element(tags, {}, &Exiv2::Exifdatum::size))) {
        if (std::string block = encodedExif(tags, orderOf(exif)); block.size() <= limit)
            return block;
    }
}

std::string xmpWithin(const std::string& xmp, std::size_t limit)
{
    const auto turn = takeTurn();
    Exiv2::XmpData tags;
    Exiv2::XmpParser::decode(tags, xmp);
    const auto propertyOf = [](const Exiv2::Xmpdatum& tag) {
        return tag.key().substr(0, tag.key().find_first_of("[/"));
    };
    for (;;) {
        if (std::string packet = encodedXmp(tags); packet.size() <= limit)
            return packet;
        std::map<std::string, std::size_t> sizes;
        for (const Exiv2::Xmpdatum& tag : tags)
            sizes[propertyOf(tag)] += tag.key().size() + tag.toString().size();
        const std::string largest =
            std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
        eraseIf(tags, [&](const Exiv2::Xmpdatum& tag) { return propertyOf(tag) == largest; });
    }
}

} // namespace satin::io
