#include "metadata/metadata.h"

#include "base/text.h"
#include "colour/colour_profile.h"
#include "metadata/exiv2_tags.h"
#include "metadata/photoshop_resources.h"
#include "metadata/resolution.h"
#include "metadata/xmp.h"

#include <exiv2/image.hpp>

#include "containers/jpeg_segments.h"
#include "metadata/descriptions.h"
#include "metadata/tiff_tags.h"
#include "metadata/xmp_regions.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace satin {
namespace {

using namespace exiv;
using namespace std::string_view_literals;

double numberAt(const Exiv2::ExifData& tags, const char* key, double otherwise, int index = 0)
{
    const auto tag = tags.findKey(Exiv2::ExifKey(key));
    const Exiv2::Rational value = tag != tags.end() && std::cmp_greater(tag->count(), index)
                                      ? tag->toRational(index)
                                      : Exiv2::Rational{0, 0};
    return value.second != 0 ? static_cast<double>(value.first) / value.second : otherwise;
}

template <typename Value>
void replaceIfThere(Exiv2::ExifData& tags, const char* key, const Value& value)
{
    if (const auto tag = tags.findKey(Exiv2::ExifKey(key)); tag != tags.end())
        *tag = value;
}

constexpr std::string_view sizeKeys =
    "tiff:ImageWidth tiff:ImageLength exif:PixelXDimension exif:PixelYDimension";

void describeSize(Exiv2::ExifData& tags, Size size)
{
    replaceIfThere(tags, "Exif.Photo.PixelXDimension", static_cast<std::uint32_t>(size.width));
    replaceIfThere(tags, "Exif.Photo.PixelYDimension", static_cast<std::uint32_t>(size.height));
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

/// Whether a tag describes the old file's layout, or another image that it held. `isOwnBlock` is false for
/// the first directory of a TIFF, whose other tags are kept apart, or of a raw file, where they are about the
/// mosaic.
bool isStale(const Exiv2::Exifdatum& tag, bool isOwnBlock)
{
    const std::string group = tag.groupName();
    const std::string name = tag.tagName();
    if (group == "Image")
        return isOwnBlock ? isAboutLayout(tag.tag()) : !describesThePicture(tag.tag());
    return startsWithAny(group, "Thumbnail Image SubImage SubThumb PanasonicRaw") ||
           contains(group, "Preview") || containsAny(name, "Preview Thumbnail");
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

/// JFIF's resolution is often an encoder's default, and then so is EXIF's in some phones' files.
void settleResolution(Metadata& metadata, std::optional<Resolution> stated)
{
    constexpr Resolution usual{72, 72};
    if (stated && (!metadata.resolution || (metadata.coding.format == FileFormat::Jpeg && stated != usual)))
        metadata.resolution = stated;
}

/// A converter may have turned the pixels and left the tag. The stated size can tell.
void settleDoubtfulTurn(Header& header, const Exiv2::ExifData& tags)
{
    if (header.isSideways() && header.size.width != header.size.height &&
        numberAt(tags, "Exif.Photo.PixelXDimension", 0) == header.size.height)
        header.orientation = 1;
    else if (header.orientation != 1)
        header.note(
            Message("turned-by-exif", "only its EXIF data says that it lies turned, and Satin went by that"));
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
    if (header.doubtsExifOrientation)
        settleDoubtfulTurn(header, tags);
    settleResolution(metadata, resolutionOf(tags));
    if (const auto stated = resolutionOf(tags); stated && header.isSideways())
        setResolution(tags, {stated->y, stated->x});
    // A camera's photograph is no measurement, however dark.
    if (header.sixteenBits == SixteenBits::MeasurementsIfDark && numberAt(tags, "Exif.Photo.FNumber", 0) > 0)
        header.sixteenBits = SixteenBits::Levels;

    const bool isOwnBlock =
        metadata.coding.format != FileFormat::Tiff && metadata.coding.format != FileFormat::Raw;
    eraseIf(tags, [&](const Exiv2::Exifdatum& tag) {
        if (tag.key() == "Exif.Image.ImageDescription")
            return !metadata.tiff.description.empty();
        if (tag.key() == "Exif.Photo.SubjectArea" || tag.key() == "Exif.Photo.SubjectLocation")
            return orientation != 1;
        // The sensor's calibration in a raw file's maker's notes would crowd all those out of a JPEG.
        constexpr std::size_t largestNote = 16 << 10;
        return isStale(tag, isOwnBlock) ||
               (header.sensor && std::cmp_greater(tag.size(), largestNote) && tag.tagName() != "MakerNote");
    });
    describeSize(tags, header.uprightSize());
    // Some cameras keep a preview where Exiv2 cannot take it out.
    metadata.exif = jpeg::withoutPictures(encodedExif(tags, order));
    return orientation;
}

/// Takes out the claims of what comes with the picture. A gain map is announced anew when it is written.
void dropCompanions(Xmp& xmp, Header& header)
{
    if (xmp.erase("hdrgm: HDRGainMap: apdi:") && !header.metadata.gainMap)
        header.lose(Companion::GainMap);
    if (xmp.erase("GDepth: Device:"))
        header.lose(Companion::DepthMap);
    if (xmp.erase("GImage: GAudio:"))
        header.lose(Companion::Other);
    bool hasVideo = false;
    xmp.eraseIf([&hasVideo](const Xmp::Field& field) {
        const bool isAboutVideo = startsWithAny(field.name(), "MotionPhoto MicroVideo");
        hasVideo = hasVideo || (isAboutVideo && field.value() != "0");
        return isAboutVideo;
    });
    if (hasVideo)
        header.lose(Companion::Video);
    xmp.erase("Container: dcterms:provenance");
}

void tidyXmp(Xmp& xmp, Header& header, Turn turn)
{
    dropCompanions(xmp, header);
    if (xmp.erase("xmpNote:") && header.moreXmp.empty())
        header.lose(Loss::Kind::Tags,
                    Message("extended-xmp-missing", "the XMP data beyond its first 64 KB is missing"));
    xmp.erase("tiff:Orientation xmp:Thumbnails xmp:PageInfo");
    // A JPEG or a PNG, in Base64.
    xmp.eraseIf(
        [](const Xmp::Field& field) { return startsWithAny(trimmed(field.value()), "/9j/ iVBORw0KGgo"); });
    turnRegions(xmp, turn);
    if (header.isSideways())
        xmp.erase(sizeKeys);
    if (header.metadata.profile.empty())
        xmp.erase("photoshop:ICCProfile photoshop:ColorMode");
}

void tidyIptc(Metadata& metadata)
{
    const auto turn = takeTurn();
    Exiv2::IptcData tags =
        decodedIptc(metadata.iptc.starts_with('\x1c') ? metadata.iptc : iptcIn(metadata.photoshop));
    eraseIf(tags, [](const Exiv2::Iptcdatum& tag) { return tag.tagName().starts_with("Preview"); });
    metadata.iptc = encodedIptc(tags);
}

/// Where Exiv2 cannot read a raw file, LibRaw's findings stand.
Exiv2::ExifData tagsOfRawFile(std::string_view file, Header& header)
{
    try {
        const auto image = Exiv2::ImageFactory::open(asBytes(file), static_cast<long>(file.size()));
        image->readMetadata();
        header.metadata.iptc = encodedIptc(image->iptcData());
        header.metadata.xmp = image->xmpPacket();
        if (!image->exifData().empty())
            return image->exifData();
    } catch (const std::exception& error) {
        header.lose(Loss::Kind::Tags,
                    Message("raw-tags-unread",
                            "only the camera, the lens and the exposure could be read of its metadata (%1)",
                            error.what()));
    }
    return decodedExif(header.metadata.exif);
}

Exiv2::ExifData tagsIn(std::string_view file, Header& header)
{
    if (header.metadata.coding.format == FileFormat::Raw)
        return tagsOfRawFile(file, header);
    if (header.metadata.coding.format != FileFormat::Tiff)
        return decodedExif(header.metadata.exif);
    return TiffForm::of(file).isBig() ? decodedExif(exifOfBigTiff(file)) : decodedExif(file);
}

} // namespace

void tidyMetadata(Header& header, std::string_view file, std::string_view sidecar)
{
    Metadata& metadata = header.metadata;
    // Damaged tags are no reason to refuse a picture. But they cannot be tidied, so they cannot stay.
    const auto attempt = [&](const std::string& name, std::string& block, const auto& tidy) {
        try {
            tidy();
        } catch (const std::exception&) {
            block.clear();
            header.lose(Loss::Kind::Tags,
                        Message("metadata-damaged", "the %1 data is damaged and was left out", name));
        }
    };

    // The tags tell of the turn even where the decoder has made it.
    int statedOrientation = 1;
    attempt("EXIF", metadata.exif, [&] {
        const auto turn = takeTurn();
        // The block will open the file that is written, whose other tags may depend on the byte order.
        const Exiv2::ByteOrder order = metadata.tiff.isBigEndian ? Exiv2::bigEndian : orderOf(metadata.exif);
        hasSkippedTags();
        Exiv2::ExifData tags = tagsIn(file, header);
        if (hasSkippedTags() && !header.sensor)
            header.lose(Loss::Kind::Tags,
                        Message("exif-partly-damaged", "some EXIF tags are damaged and were left out"));
        statedOrientation = tidyExif(header, std::move(tags), order);
    });
    const Turn turn(statedOrientation);

    metadata.xmp = trimmed(metadata.xmp);
    attempt("XMP", metadata.xmp, [&] {
        changeXmp(metadata.xmp, [&](Xmp& xmp) {
            for (const std::string& more : header.moreXmp)
                xmp.take(Xmp(more));
            tidyXmp(xmp, header, turn);
        });
    });
    attempt("IPTC", metadata.iptc, [&] { tidyIptc(metadata); });
    try {
        if (!sidecar.empty())
            takeSidecar(metadata, sidecar, turn, header.sensor.has_value());
    } catch (const std::exception&) {
        header.note(Message("xmp-sidecar-damaged", "its XMP sidecar is damaged and was left out"));
    }

    metadata.photoshop = lastingResources(metadata.photoshop, turn);
    if (header.isSideways())
        metadata.coding.jpeg = transposed(metadata.coding.jpeg);
    if (metadata.resolution && header.isSideways())
        std::swap(metadata.resolution->x, metadata.resolution->y);
}

void describeAsStored(Metadata& metadata)
{
    const int orientation = metadata.stored.orientation;
    if (orientation == 1)
        return;
    const Turn back(orientation == 6 ? 8 : orientation == 8 ? 6 : orientation);
    changeExif(metadata, [&](Exiv2::ExifData& tags) {
        tags["Exif.Image.Orientation"] = static_cast<std::uint16_t>(orientation);
        if (const auto stated = resolutionOf(tags); stated && back.isSideways)
            setResolution(tags, {stated->y, stated->x});
        describeSize(tags, back.sizeFor(metadata.stored.size));
        return true;
    });
    changeXmp(metadata.xmp, [back](Xmp& xmp) { turnRegions(xmp, back); });
    metadata.photoshop = lastingResources(metadata.photoshop, back);
    if (metadata.resolution && back.isSideways)
        std::swap(metadata.resolution->x, metadata.resolution->y);
}

void describeResize(Metadata& metadata, Size size)
{
    changeExif(metadata, [size](Exiv2::ExifData& tags) {
        describeSize(tags, size);
        // These are in pixels.
        eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
            return startsWithAny(tag.key(), "Exif.Photo.SubjectArea Exif.Photo.SubjectLocation") ||
                   (tag.groupName() == "Image" && isGeoreferencing(tag.tag()));
        });
        return true;
    });
    changeXmp(metadata.xmp, [size](Xmp& xmp) {
        resizeRegions(xmp, size);
        xmp.erase(sizeKeys);
    });
    std::erase_if(metadata.pieces,
                  [](const UnknownPiece& piece) { return startsWithAny(piece.name, "oFFs sCAL caNv vpAg"); });
}

void describeSrgb(Metadata& metadata)
{
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        replaceIfThere(tags, "Exif.Photo.ColorSpace", std::uint16_t{1});
        replaceIfThere(tags, "Exif.Iop.InteroperabilityIndex", std::string("R98"));
        return true;
    });
    changeXmp(metadata.xmp, [](Xmp& xmp) { xmp.erase("photoshop:ICCProfile exif:ColorSpace"); });
}

void describeDeveloped(Metadata& metadata)
{
    // Adobe's programs would apply these settings a second time.
    changeXmp(metadata.xmp, [](Xmp& xmp) { xmp.erase("crs: crss:"); });
    describeSrgb(metadata);
    if (isLikeSrgb(metadata.profile))
        return;
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        constexpr std::uint16_t uncalibrated = 0xffff;
        replaceIfThere(tags, "Exif.Photo.ColorSpace", uncalibrated);
        eraseIf(tags, [](const Exiv2::Exifdatum& tag) { return tag.groupName() == "Iop"; });
        return true;
    });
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

} // namespace satin
