#include "metadata/descriptions.h"

#include "base/text.h"
#include "metadata/exiv2_tags.h"
#include "metadata/xmp_regions.h"
#include "storage/unicode.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace satin {
namespace {

using namespace exiv;

/// The places for one statement.
struct Counterparts {
    std::string xmp;
    std::string iptc;
    std::string exif{};
    std::string pngKeyword{};
    /// Starts of the keys under which other programs repeat it, in XMP and in EXIF.
    std::string_view echoes{};
};

const std::vector<Counterparts>& allCounterparts()
{
    static const std::vector<Counterparts> all{
        {"dc:title", "ObjectName", "", "title", "Exif.Image.XPTitle acdsee:caption"},
        {"dc:creator", "Byline", "Artist", "author", "Exif.Image.XPAuthor tiff:Artist acdsee:author"},
        {"dc:description", "Caption", "ImageDescription", "description",
         "tiff:ImageDescription acdsee:notes"},
        {"dc:rights", "Copyright", "Copyright", "copyright", "tiff:Copyright"},
        {"dc:subject", "Keywords", "", "",
         "Exif.Image.XPKeywords lr:hierarchicalSubject lr:weightedFlatSubject digiKam:TagsList "
         "MicrosoftPhoto:LastKeyword pdf:Keywords acdsee:categories mwg-kw:"},
        {"xmp:Rating", "", "", "", "Exif.Image.Rating MicrosoftPhoto:Rating acdsee:rating"},
        {"xmp:CreatorTool", "Program", "Software", "software"},
        {"photoshop:Headline", "Headline"},
        {"photoshop:Credit", "Credit"},
        {"photoshop:Source", "Source"},
        {"photoshop:Instructions", "SpecialInstructions"},
        {"photoshop:AuthorsPosition", "BylineTitle"},
        {"photoshop:CaptionWriter", "Writer"},
        {"photoshop:TransmissionReference", "TransmissionReference"},
        {"photoshop:City", "City"},
        {"photoshop:State", "ProvinceState"},
        {"photoshop:Country", "CountryName"},
        {"Iptc4xmpCore:Location", "SubLocation"},
        {"Iptc4xmpCore:CountryCode", "CountryCode"},
    };
    return all;
}

bool isDescription(const Xmp::Field& field)
{
    return startsWithAny(
               field.key,
               "dc: xmp:Rating xmp:Label xmpRights: lr: digiKam: Iptc4xmp photoshop: plus: exif:GPS mwg- MP: "
               "MicrosoftPhoto: acdsee: darktable:colorlabels") &&
           !startsWithAny(field.key, "dc:format digiKam:ImageHistory photoshop:SidecarFor "
                                     "photoshop:EmbeddedXMP photoshop:ColorMode photoshop:ICCProfile");
}

/// From `48,51.5N` or `48,51,30N`, with south and west below zero.
std::optional<double> degreesOf(const std::vector<std::string>& values)
{
    std::string_view text = values.empty() ? "" : trimmed(values.front());
    const bool hasSide = !text.empty() && contains("NSEW", text.substr(text.size() - 1));
    const double sign = text.ends_with('S') || text.ends_with('W') ? -1 : 1;
    double degrees = 0;
    for (double unit = 1;
         const std::string_view part : split(text.substr(0, text.size() - (hasSide ? 1 : 0)), ','))
        degrees += parseDecimal(part).value_or(HUGE_VAL) / std::exchange(unit, 60 * unit);
    return std::abs(degrees) <= 180 ? std::optional(sign * degrees) : std::nullopt;
}

/// Gives whether EXIF said otherwise, by over a metre.
bool setCoordinate(Exiv2::ExifData& tags, const std::string& key, double degrees, std::string_view sides)
{
    const std::string side(1, sides[degrees < 0 ? 1 : 0]);
    Exiv2::Exifdatum& tag = tags[key];
    double old = 0;
    for (int part = 0; part < 3 && tag.count() == 3; ++part)
        old += tag.toFloat(part) / std::pow(60, part);
    if (std::abs(old - std::abs(degrees)) < 1e-5 && tags[key + "Ref"].toString() == side)
        return false;
    const std::int64_t steps = std::llround(std::abs(degrees) * 3'600'000);
    Exiv2::URationalValue value;
    value.value_ = {{steps / 3'600'000, 1}, {steps / 60'000 % 60, 1}, {steps % 60'000, 1000}};
    tag = value;
    tags[key + "Ref"] = side;
    return true;
}

/// If the place has changed, the old one's height, direction and time go too.
bool takePosition(Exiv2::ExifData& tags, double latitude, double longitude)
{
    const bool hasMoved = setCoordinate(tags, "Exif.GPSInfo.GPSLatitude", latitude, "NS");
    if (!setCoordinate(tags, "Exif.GPSInfo.GPSLongitude", longitude, "EW") && !hasMoved)
        return false;
    eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
        return tag.groupName() == "GPSInfo" && !startsWithAny(tag.tagName(), "GPSLatitude GPSLongitude");
    });
    tags["Exif.GPSInfo.GPSVersionID"] = "2 3 0 0";
    return true;
}

/// Old records may be in Latin-1, and new ones are in UTF-8.
void replaceRecords(Metadata& metadata, const std::string& name, const std::vector<std::string>& values)
{
    const auto turn = takeTurn();
    Exiv2::IptcData records = decodedIptc(metadata.iptc);
    eraseIf(records, [&name](const Exiv2::Iptcdatum& record) { return record.tagName() == name; });
    for (Exiv2::Iptcdatum& record : records) {
        if (record.typeId() == Exiv2::string)
            record = utf8OrLatin1(record.toString());
    }
    records["Iptc.Envelope.CharacterSet"] = "\x1b%G";
    // It refuses a second value for a record that takes one, such as a caption in another language.
    for (const std::string& value : values) {
        const Exiv2::StringValue text(value);
        records.add(Exiv2::IptcKey("Iptc.Application2." + name), text.clone().get());
    }
    metadata.iptc = encodedIptc(records);
}

void takeStatement(Metadata& metadata, const Counterparts& places, const std::vector<std::string>& values)
{
    changeExif(metadata, [&](Exiv2::ExifData& tags) {
        if (!places.exif.empty() && !values.empty())
            tags["Exif.Image." + places.exif] =
                places.xmp == "dc:creator" ? joined(values, "; ") : values.front();
        return eraseIf(tags,
                       [&](const Exiv2::Exifdatum& tag) {
                           return (values.empty() && tag.key() == "Exif.Image." + places.exif) ||
                                  (!places.echoes.empty() && startsWithAny(tag.key(), places.echoes));
                       }) ||
               !places.exif.empty();
    });
    if (!places.iptc.empty() && !metadata.iptc.empty())
        replaceRecords(metadata, places.iptc, values);
    std::erase_if(metadata.texts,
                  [&](const Text& text) { return lowered(text.keyword) == places.pngKeyword; });
}

/// Gives false if the property says something else already.
bool addUnlessTaken(Xmp& xmp, const std::string& key, const std::vector<std::string>& values)
{
    const std::string present = joined(xmp.valuesOf(key), "\n");
    if (present.empty()) {
        xmp.eraseIf([&key](const Xmp::Field& field) { return field.isProperty && field.key == key; });
        xmp.add(key, values);
    }
    return present.empty() ||
           std::ranges::all_of(values, [&](const std::string& value) { return contains(present, value); });
}

} // namespace

void takeSidecar(Metadata& metadata, std::string_view sidecar, Turn turn, bool isRaw)
{
    Xmp said(textAsUtf8(sidecar));
    turnRegions(said, turn);
    const std::vector<Xmp::Field> fields = said.fields();
    const std::optional<double> latitude = degreesOf(said.valuesOf("exif:GPSLatitude"));
    const std::optional<double> longitude = degreesOf(said.valuesOf("exif:GPSLongitude"));

    Metadata agreed = metadata;
    changeXmp(agreed.xmp, [&](Xmp& xmp) {
        for (const Counterparts& places : allCounterparts()) {
            if (std::ranges::none_of(fields, [&](const Xmp::Field& field) {
                    return field.isProperty && field.key == places.xmp && isDescription(field);
                }))
                continue;
            takeStatement(agreed, places, said.valuesOf(places.xmp));
            if (!places.echoes.empty())
                xmp.erase(places.echoes);
        }
        if (latitude && longitude) {
            changeExif(agreed,
                       [&](Exiv2::ExifData& tags) { return takePosition(tags, *latitude, *longitude); });
            xmp.erase("exif:GPS");
        }
        xmp.take(said, [isRaw](const Xmp::Field& field) {
            return isDescription(field) || (isRaw && field.key.starts_with("crs:"));
        });
    });
    metadata = std::move(agreed);
}

void moveTextsIntoTags(Metadata& metadata, bool keepsComments)
{
    if (metadata.texts.empty())
        return;
    changeXmp(metadata.xmp, [&](Xmp& xmp) {
        std::vector<std::string> comments;
        for (const Text& text : std::exchange(metadata.texts, {})) {
            const auto known =
                std::ranges::find(allCounterparts(), lowered(text.keyword), &Counterparts::pngKeyword);
            if (known == allCounterparts().end() || !addUnlessTaken(xmp, known->xmp, {text.text})) {
                comments.push_back(lowered(text.keyword) == "comment" ? text.text
                                                                      : text.keyword + ": " + text.text);
            } else if (const std::string key = "Exif.Image." + known->exif;
                       !known->exif.empty() && isAscii(text.text)) {
                changeExif(metadata, [&](Exiv2::ExifData& tags) {
                    if (tags.findKey(Exiv2::ExifKey(key)) == tags.end())
                        tags[key] = text.text;
                    return true;
                });
            }
        }
        if (!keepsComments && !comments.empty() &&
            (addUnlessTaken(xmp, "exif:UserComment", {joined(comments, "\n")}) ||
             addUnlessTaken(xmp, "xmpDM:comment", {joined(comments, "\n")})))
            return;
        for (const std::string& comment : comments)
            metadata.texts.push_back({Text::comment, comment});
    });
}

void moveIptcIntoXmp(Metadata& metadata)
{
    if (metadata.iptc.empty())
        return;
    const auto turn = takeTurn();
    Exiv2::IptcData records = decodedIptc(metadata.iptc);
    changeXmp(metadata.xmp, [&records](Xmp& xmp) {
        for (const Counterparts& places : allCounterparts()) {
            std::vector<std::string> values;
            for (const Exiv2::Iptcdatum& record : records) {
                if (record.tagName() == places.iptc)
                    values.push_back(utf8OrLatin1(record.toString()));
            }
            if (!values.empty() && addUnlessTaken(xmp, places.xmp, values))
                eraseIf(records,
                        [&](const Exiv2::Iptcdatum& record) { return record.tagName() == places.iptc; });
        }
    });
    eraseIf(records, [](const Exiv2::Iptcdatum& record) {
        return startsWithAny(record.tagName(), "CharacterSet RecordVersion ModelVersion");
    });
    metadata.iptc = encodedIptc(records);
}

} // namespace satin
