// The changes to tidied metadata that an export can ask for.

#include "base/text.h"
#include "io/codecs/exiv2_tags.h"
#include "io/codecs/metadata.h"

#include <algorithm>
#include <array>

namespace satin::io {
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

} // namespace

void dropLocation(Metadata& metadata)
{
    const auto turn = takeTurn();
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        dropMakerNote(tags);
        eraseIf(tags, isPlaceInExif);
    });
    eraseFromXmp(metadata, isPlaceInXmp);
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
    });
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

} // namespace satin::io
