#include "base/text.h"
#include "metadata/exiv2_tags.h"
#include "metadata/metadata.h"
#include "storage/unicode.h"

#include <exiv2/easyaccess.hpp>

namespace satin {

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
