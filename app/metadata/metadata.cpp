#include "metadata/metadata.h"

#include "base/text.h"
#include "colour/colour_profile.h"
#include "metadata/exiv2_tags.h"
#include "metadata/photoshop_resources.h"
#include "metadata/resolution.h"
#include "metadata/tiff_description.h"
#include "metadata/xmp.h"
#include "storage/unicode.h"

#include <exiv2/image.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace satin {
namespace {

using namespace exiv;
using namespace std::string_view_literals;

constexpr std::uint16_t photoshopLayersTag = 0x935c;

double numberAt(const Exiv2::ExifData& tags, const char* key, double otherwise, int index = 0)
{
    const auto tag = tags.findKey(Exiv2::ExifKey(key));
    const Exiv2::Rational value = tag != tags.end() && std::cmp_greater(tag->count(), index)
                                      ? tag->toRational(index)
                                      : Exiv2::Rational{0, 0};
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
    return startsWithAny(group, "Thumbnail Image SubImage SubThumb PanasonicRaw") ||
           contains(group, "Preview") || contains(name, "Preview") || contains(name, "Thumbnail");
}

std::string textAt(const Exiv2::ExifData& tags, const char* key)
{
    const auto tag = tags.findKey(Exiv2::ExifKey(key));
    return tag != tags.end() ? tag->toString() : "";
}

/// A camera marks Adobe RGB by the index R03, and some older ones by a colour space of 2. Other programs give
/// the primaries. Empty for sRGB.
std::string profileStatedIn(const Exiv2::ExifData& tags, PixelFormat pixels)
{
    const double space = numberAt(tags, "Exif.Photo.ColorSpace", 0);
    if (space == 1 || pixels.colourCount() == 1)
        return {};
    if (space == 2 || textAt(tags, "Exif.Iop.InteroperabilityIndex").starts_with("R03"))
        return adobeRgbProfile();
    Chromaticities points{};
    for (int index = 0; index < std::ssize(points); ++index)
        points.at(index) = index < 2 ? numberAt(tags, "Exif.Image.WhitePoint", 0, index)
                                     : numberAt(tags, "Exif.Image.PrimaryChromaticities", 0, index - 2);
    return describeColours(ProfileSpace::Rgb, points, gammaUnlessUsual(numberAt(tags, "Exif.Photo.Gamma", 0)),
                           "EXIF primaries");
}

/// Gives the orientation that the tags stated.
int tidyExif(Header& header, Exiv2::ExifData tags, Exiv2::ByteOrder order)
{
    Metadata& metadata = header.metadata;
    if (metadata.profile.empty() && !header.statesColours)
        metadata.profile = profileStatedIn(tags, header.format);
    const double number = numberAt(tags, "Exif.Image.Orientation", 1);
    const int orientation = number >= 1 && number <= 8 ? static_cast<int>(number) : 1;
    header.orientation = header.orientation.value_or(orientation);
    if (!metadata.resolution)
        metadata.resolution = resolutionOf(tags);
    if (const auto stated = resolutionOf(tags); stated && header.isSideways())
        setResolution(tags, {stated->y, stated->x});

    if (tags.findKey(Exiv2::ExifKey(photoshopLayersTag, "Image")) != tags.end())
        header.note(Message("photoshop-layers-left-out",
                            "Photoshop's layers were left out, and the flattened picture was read"));
    // libtiff does not take the short lookup table that ImageJ gives a picture of 16 bits or more.
    const bool holdsLookupTable = isImageJ(metadata.tiff.description) && metadata.tiff.colourMap.empty();
    eraseIf(tags, [&](const Exiv2::Exifdatum& tag) {
        if (tag.key() == "Exif.Image.ColorMap")
            return !holdsLookupTable;
        if (tag.key() == "Exif.Image.ImageDescription")
            return !metadata.tiff.description.empty();
        if (tag.key() == "Exif.Photo.SubjectArea" || tag.key() == "Exif.Photo.SubjectLocation")
            return orientation != 1;
        // The sensor's calibration in a raw file's maker's notes would crowd all those out of a JPEG.
        constexpr std::size_t largestNote = 16 << 10;
        if (header.holdsSensorLight && std::cmp_greater(tag.size(), largestNote) &&
            tag.tagName() != "MakerNote")
            return true;
        return isStale(tag);
    });
    if (numberAt(tags, "Exif.Photo.PixelXDimension", 0) > 0) {
        tags["Exif.Photo.PixelXDimension"] = static_cast<std::uint32_t>(header.uprightSize().width);
        tags["Exif.Photo.PixelYDimension"] = static_cast<std::uint32_t>(header.uprightSize().height);
    }
    metadata.exif = encodedExif(tags, order);
    // Some cameras keep a preview where Exiv2 cannot take it out.
    if (contains(metadata.exif, "\xff\xd8\xff\xdb"sv) || contains(metadata.exif, "\xff\xd8\xff\xc4"sv) ||
        contains(metadata.exif, "\xff\xd8\xff\xe0"sv)) {
        dropMakerNote(tags);
        metadata.exif = encodedExif(tags, order);
        header.note(Message("maker-notes-left-out",
                            "the camera maker's own notes were left out, as they hold an unblurred preview"));
    }
    return orientation;
}

/// A packet with nothing stale in it stays as it is, byte for byte.
void tidyXmp(Header& header, Turn turn, const Exiv2::XmpData& sidecar)
{
    std::string& packet = header.metadata.xmp;
    packet = trimmed(packet);
    if (packet.empty() && sidecar.empty())
        return;
    DecodedXmp decoded = decodedXmp(packet);
    Exiv2::XmpData& tags = decoded.tags;
    takeDescriptions(tags, sidecar);
    const bool hadRegions = turn.changesAnything() && turnRegions(tags, turn);
    const auto erase = [&](std::string_view prefixes) {
        return eraseIf(
            tags, [&](const Exiv2::Xmpdatum& tag) { return startsWithAny(tag.key().substr(4), prefixes); });
    };
    const bool hadExtras = erase("hdrgm. HDRGainMap. apdi. Container. GContainer. GDepth. GImage. Device. "
                                 "GCamera.MotionPhoto GCamera.MicroVideo");
    if (hadExtras)
        header.noteCompanions();
    // This points at more XMP in further segments of a JPEG: those maps, or else an editor's long history.
    const bool hadExtension = erase("xmpNote.");
    if (hadExtension && !hadExtras)
        header.note(Message("extended-xmp-left-out", "the XMP data beyond its first 64 KB was left out"));
    const bool hadStale = erase("tiff.Orientation xmp.Thumbnails xmp.PageInfo");
    const bool hadSize = header.isSideways() &&
                         erase("tiff.ImageWidth tiff.ImageLength exif.PixelXDimension exif.PixelYDimension");
    const bool hadColour =
        header.metadata.profile.empty() && erase("photoshop.ICCProfile photoshop.ColorMode");
    // Adobe's programs would apply these settings to the developed picture.
    const bool hadDevelopment = header.holdsSensorLight && erase("crs. crss.");
    if (hadDevelopment || decoded.wasMended || !sidecar.empty() || hadRegions || hadExtras || hadExtension ||
        hadStale || hadSize || hadColour)
        packet = encodedXmp(tags);
}

Exiv2::XmpData tagsOfSidecar(std::string_view packet, Header& header)
try {
    return decodedXmp(textAsUtf8(packet)).tags;
} catch (const std::exception&) {
    header.note(Message("xmp-sidecar-damaged", "its XMP sidecar is damaged and was left out"));
    return {};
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

void tidyMetadata(Header& header, std::string_view file, FileFormat format, std::string_view sidecar)
{
    Metadata& metadata = header.metadata;
    const auto lock = takeTurn();
    Exiv2::ExifData exif;
    Exiv2::IptcData iptc;
    if (format == FileFormat::Jpeg || format == FileFormat::Png || format == FileFormat::Tiff ||
        format == FileFormat::Raw)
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
    // The block will open the file that is written, whose other tags may depend on the byte order.
    const Exiv2::ByteOrder order = metadata.tiff.isBigEndian ? Exiv2::bigEndian : orderOf(metadata.exif);
    const std::string foundByDecoder = metadata.exif;
    int statedOrientation = 1;
    attempt("EXIF", metadata.exif, [&] {
        statedOrientation = tidyExif(header, exif.empty() ? decodedExif(metadata.exif) : exif, order);
    });
    if (header.holdsSensorLight && metadata.exif.empty())
        metadata.exif = foundByDecoder;
    // The tags tell of the turn even where the decoder has made it.
    const Turn turn(statedOrientation);
    const Exiv2::XmpData described = tagsOfSidecar(sidecar, header);
    attempt("XMP", metadata.xmp, [&] { tidyXmp(header, turn, described); });
    // If the picture's own packet was damaged, the sidecar must still count.
    if (metadata.xmp.empty())
        attempt("XMP", metadata.xmp, [&] { tidyXmp(header, turn, described); });
    metadata.photoshop = lastingResources(metadata.photoshop, turn);
    if (header.isSideways())
        metadata.coding.jpeg = transposed(metadata.coding.jpeg);
    attempt("IPTC", metadata.iptc, [&] { tidyIptc(metadata, iptc); });
    if (metadata.resolution && header.isSideways())
        std::swap(metadata.resolution->x, metadata.resolution->y);
}

std::string exifOf(const ShootingData& shot)
{
    const auto turn = takeTurn();
    Exiv2::ExifData tags;
    for (const auto& [key, text] : {std::pair{"Exif.Image.Make", shot.make},
                                    {"Exif.Image.Model", shot.model},
                                    {"Exif.Photo.LensModel", shot.lens},
                                    {"Exif.Photo.DateTimeOriginal", shot.time}}) {
        if (!text.empty())
            tags[key] = text;
    }
    for (const auto& [key, number] : {std::pair{"Exif.Photo.ExposureTime", shot.seconds},
                                      {"Exif.Photo.FNumber", shot.fNumber},
                                      {"Exif.Photo.FocalLength", shot.focalLength}}) {
        const int denominator = number < 1 ? 1'000'000 : 100;
        if (number > 0 && number < 1e6)
            tags[key] = Exiv2::URational(std::lround(number * denominator), denominator);
    }
    if (shot.iso > 0)
        tags["Exif.Photo.ISOSpeedRatings"] = static_cast<std::uint16_t>(std::min(shot.iso, 65'535.0));
    return encodedExif(tags, Exiv2::littleEndian);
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

} // namespace satin
