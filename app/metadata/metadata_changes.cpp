// The changes to tidied metadata that an export can ask for.

#include "base/text.h"
#include "metadata/exiv2_tags.h"
#include "metadata/metadata.h"
#include "metadata/xmp.h"
#include "storage/unicode.h"

#include <exiv2/properties.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace satin {
namespace {

using namespace exiv;

template <typename Change>
void changeExif(Metadata& metadata, const Change& change)
{
    Exiv2::ExifData tags = decodedExif(metadata.exif);
    change(tags);
    metadata.exif = encodedExif(tags, orderOf(metadata.exif));
}

/// `isUnwanted` gets keys without their family, such as `photoshop.City`.
template <typename Predicate>
void eraseFromXmp(Metadata& metadata, const Predicate& isUnwanted)
{
    Exiv2::XmpData tags;
    Exiv2::XmpParser::decode(tags, metadata.xmp);
    if (eraseIf(tags, [&](const Exiv2::Xmpdatum& tag) { return isUnwanted(tag.key().substr(4)); }))
        metadata.xmp = tags.empty() ? "" : encodedXmp(tags);
}

template <typename Value>
void replaceIfThere(Exiv2::ExifData& tags, const char* key, const Value& value)
{
    if (const auto tag = tags.findKey(Exiv2::ExifKey(key)); tag != tags.end())
        *tag = value;
}

bool isGeoTiff(const Exiv2::Exifdatum& tag)
{
    constexpr std::array numbers{0x830e, 0x8482, 0x85d8, 0x87af, 0x87b0, 0x87b1};
    return tag.groupName() == "Image" && std::ranges::count(numbers, tag.tag()) > 0;
}

bool isPlaceInExif(const Exiv2::Exifdatum& tag)
{
    return tag.groupName() == "GPSInfo" || tag.tagName() == "GPSTag" || isGeoTiff(tag);
}

/// Makers of drones and of apps each have names of their own, so this goes by words.
bool isPlaceInXmp(const std::string& key)
{
    constexpr std::array words{"gps",      "latitude", "longitude",  "longtitude",
                               "altitude", "location", "countrycode"};
    return startsWithAny(key, "photoshop.City photoshop.State photoshop.Country dc.coverage drone-dji.") ||
           std::ranges::any_of(words,
                               [name = lowered(key)](const char* word) { return contains(name, word); });
}

bool isPlaceInIptc(const Exiv2::Iptcdatum& tag)
{
    return startsWithAny(tag.tagName(), "City SubLocation ProvinceState Country Location");
}

/// The cards that say where a telescope stood.
std::string withoutSite(std::string_view cards)
{
    constexpr std::size_t cardBytes = 80;
    std::string kept;
    for (std::size_t at = 0; at < cards.size(); at += cardBytes) {
        if (!startsWithAny(cards.substr(at, cardBytes),
                           "SITE OBSGEO LAT-OBS LONG-OBS ALT-OBS OBSLAT OBSLONG OBS-L LATITUDE LONGITUD GPS"))
            kept += cards.substr(at, cardBytes);
    }
    return kept;
}

/// The tags that mean the same as one of PNG's keywords.
struct Counterpart {
    std::string_view keyword;
    const char* xmpKey;
    const char* exifKey;
};

constexpr std::array<Counterpart, 5> counterparts{{
    {"title", "Xmp.dc.title", nullptr},
    {"author", "Xmp.dc.creator", "Exif.Image.Artist"},
    {"description", "Xmp.dc.description", "Exif.Image.ImageDescription"},
    {"copyright", "Xmp.dc.rights", "Exif.Image.Copyright"},
    {"software", "Xmp.xmp.CreatorTool", "Exif.Image.Software"},
}};

/// Gives false if the property says something else already.
bool setUnlessTaken(Exiv2::XmpData& tags, const char* key, const std::string& text)
{
    if (const auto tag = tags.findKey(Exiv2::XmpKey(key)); tag != tags.end())
        return contains(tag->toString(), text);
    // Without a language in front, Exiv2 would look for one in the text itself.
    const Exiv2::TypeId type = Exiv2::XmpProperties::propertyType(Exiv2::XmpKey(key));
    tags[key] = (type == Exiv2::langAlt ? "lang=x-default " : "") + text;
    return true;
}

} // namespace

void moveTextsIntoTags(Metadata& metadata, bool keepsComments)
{
    if (metadata.texts.empty())
        return;
    const auto turn = takeTurn();
    Exiv2::XmpData xmp = decodedXmp(metadata.xmp).tags;
    const auto propertiesBefore = xmp.count();
    std::vector<std::string> comments;
    for (const Text& text : std::exchange(metadata.texts, {})) {
        const auto* known = std::ranges::find(counterparts, lowered(text.keyword), &Counterpart::keyword);
        if (known == counterparts.end() || !setUnlessTaken(xmp, known->xmpKey, text.text)) {
            comments.push_back(lowered(text.keyword) == "comment" ? text.text
                                                                  : text.keyword + ": " + text.text);
        } else if (known->exifKey != nullptr && isAscii(text.text)) {
            changeExif(metadata, [&](Exiv2::ExifData& tags) {
                if (tags.findKey(Exiv2::ExifKey(known->exifKey)) == tags.end())
                    tags[known->exifKey] = text.text;
            });
        }
    }
    if (keepsComments) {
        for (const std::string& comment : comments)
            metadata.texts.push_back({Text::comment, comment});
    } else if (!comments.empty() && !setUnlessTaken(xmp, "Xmp.exif.UserComment", joined(comments, "\n"))) {
        setUnlessTaken(xmp, "Xmp.xmpDM.comment", joined(comments, "\n"));
    }
    if (xmp.count() != propertiesBefore)
        metadata.xmp = encodedXmp(xmp);
}

void dropLocation(Metadata& metadata)
{
    const auto turn = takeTurn();
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        dropMakerNote(tags);
        eraseIf(tags, isPlaceInExif);
    });
    eraseFromXmp(metadata, isPlaceInXmp);
    std::erase_if(metadata.texts, [](const Text& text) { return isPlaceInXmp(text.keyword); });
    // GDAL copies a photograph's tags into a text of its own.
    std::erase_if(metadata.tiff.tags,
                  [](const TiffDetails::Tag& tag) { return contains(tag.bytes, "EXIF_GPS"); });
    if (metadata.fits)
        metadata.fits->header = withoutSite(metadata.fits->header);
    Exiv2::IptcData records = decodedIptc(metadata.iptc);
    eraseIf(records, isPlaceInIptc);
    metadata.iptc = encodedIptc(records);
}

void describeResize(Metadata& metadata, Size size)
{
    const auto turn = takeTurn();
    changeExif(metadata, [size](Exiv2::ExifData& tags) {
        replaceIfThere(tags, "Exif.Photo.PixelXDimension", static_cast<std::uint32_t>(size.width));
        replaceIfThere(tags, "Exif.Photo.PixelYDimension", static_cast<std::uint32_t>(size.height));
        // These tie pixels to the ground, and would now be wrong by the scale.
        eraseIf(tags, isGeoTiff);
        eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
            return tag.key() == "Exif.Photo.SubjectArea" || tag.key() == "Exif.Photo.SubjectLocation";
        });
    });
    if (Exiv2::XmpData tags = decodedXmp(metadata.xmp).tags; resizeRegions(tags, size))
        metadata.xmp = encodedXmp(tags);
    eraseFromXmp(metadata, [](const std::string& key) {
        return startsWithAny(key,
                             "tiff.ImageWidth tiff.ImageLength exif.PixelXDimension exif.PixelYDimension");
    });
}

void describeSrgb(Metadata& metadata)
{
    const auto turn = takeTurn();
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        replaceIfThere(tags, "Exif.Photo.ColorSpace", std::uint16_t{1});
        replaceIfThere(tags, "Exif.Iop.InteroperabilityIndex", std::string("R98"));
    });
    eraseFromXmp(metadata, [](const std::string& key) {
        return startsWithAny(key, "photoshop.ICCProfile exif.ColorSpace");
    });
}

} // namespace satin
