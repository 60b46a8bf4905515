#include "base/text.h"
#include "metadata/exiv2_tags.h"
#include "metadata/metadata.h"
#include "storage/unicode.h"

#include <cmath>
#include <exiv2/easyaccess.hpp>

namespace satin {

using namespace exiv;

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

ShootingData shootingDataOf(const std::string& exif)
try {
    const auto turn = takeTurn();
    const Exiv2::ExifData tags = decodedExif(exif);
    const auto textOf = [&tags](Exiv2::ExifData::const_iterator tag) {
        const std::string text = tag == tags.end() ? "" : tag->print(&tags);
        // A code that Exiv2 has no words for comes in brackets, or as "n/a".
        return text.starts_with('(') || text == "n/a" ? "" : utf8OrLatin1(trimmed(text.c_str()));
    };
    const auto numberOf = [&tags](Exiv2::ExifData::const_iterator tag) -> double {
        const Exiv2::Rational ratio =
            tag == tags.end() || tag->count() == 0 ? Exiv2::Rational() : tag->toRational();
        return ratio.first > 0 && ratio.second > 0 ? 1.0 * ratio.first / ratio.second : 0;
    };
    const auto find = [&tags](const char* key) { return tags.findKey(Exiv2::ExifKey(key)); };
    const std::string lens = textOf(find("Exif.Photo.LensModel"));
    return {.make = textOf(Exiv2::make(tags)),
            .model = textOf(Exiv2::model(tags)),
            .lens = lens.empty() ? textOf(Exiv2::lensName(tags)) : lens,
            .time = textOf(find("Exif.Photo.DateTimeOriginal")),
            .iso = parseDecimal(textOf(Exiv2::isoSpeed(tags))).value_or(0),
            .seconds = numberOf(Exiv2::exposureTime(tags)),
            .fNumber = numberOf(Exiv2::fNumber(tags)),
            .focalLength = numberOf(find("Exif.Photo.FocalLength"))};
} catch (const std::exception&) {
    return {};
}

} // namespace satin
