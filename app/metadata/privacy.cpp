#include "metadata/privacy.h"

#include "base/text.h"
#include "containers/fits_units.h"
#include "metadata/exiv2_tags.h"
#include "metadata/tiff_description.h"
#include "metadata/tiff_tags.h"
#include "metadata/xmp.h"
#include "storage/file_bytes.h"

#include <fitsio.h>
#include <tiff.h>

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

namespace satin {
namespace {

using namespace exiv;

/// Makers of drones, apps and telescopes each have names of their own, so these go by words.
bool namesCoordinate(std::string_view name)
{
    static const std::regex brief(
        "(.*[ :._-])?(geo|obs|site|tel|pos|home)?[_-]?(lat|lon|long|lng)([_-]?obs)?");
    constexpr std::size_t longestBrief = 80;
    const std::string small = lowered(name);
    return containsAny(small, "gps latitud longitud longtitude") ||
           (small.size() <= longestBrief && std::regex_match(small, brief));
}

bool namesPlace(std::string_view name)
{
    return namesCoordinate(name) ||
           containsAny(lowered(name), "altitude location countrycode coordinates geotag geohash");
}

bool namesSerial(std::string_view name)
{
    return containsAny(lowered(name), "serial ownername cameraowner");
}

bool isSerialCard(const std::string& card)
{
    return namesSerial(fits::keyOf(card)) || startsWithAny(card, "CAMERAID CAMSN CCD-SN");
}

bool isSiteCard(const std::string& card)
{
    const std::string_view key = fits::keyOf(card);
    if (key == "COMMENT" || key == "HISTORY" || key.empty())
        return containsAny(lowered(card), "latitud longitud sitelat sitelong obsgeo lat-obs long-obs gps");
    return namesCoordinate(key) || containsAny(key, "GEOELEV LOCATION") ||
           startsWithAny(
               key,
               "SITE OBSGEO OBSERVAT OBS-L OBS-ELEV OBSELEV OBSALT ALT-OBS ELEV-OBS ELEVATIO GEO_ALT GEOALT");
}

bool isNeededCard(std::string card)
{
    constexpr std::array needed{TYP_STRUC_KEY, TYP_CMPRS_KEY, TYP_SCAL_KEY,  TYP_NULL_KEY,
                                TYP_DIM_KEY,   TYP_UNIT_KEY,  TYP_HDUID_KEY, TYP_CKSUM_KEY};
    return !card.starts_with("COMMENT") &&
           (std::ranges::count(needed, fits_get_keyclass(card.data())) > 0 ||
            startsWithAny(card, "ROWORDER BAYERPAT XBAYROFF YBAYROFF CTYPE3 COLORTYP COLORSPC"));
}

/// Of GDAL's text, the items that say what a band's numbers stand for. Empty if there are none.
std::string scalesIn(const std::string& text)
{
    pugi::xml_document document;
    document.load_string(text.c_str());
    std::ostringstream items;
    for (const pugi::xpath_node& item :
         document.select_nodes("/*/Item[@role='scale' or @role='offset' or @role='unittype']"))
        item.node().print(items, "", pugi::format_raw);
    return items.view().empty() ? "" : "<GDALMetadata>" + items.str() + "</GDALMetadata>" + '\0';
}

/// Sets one of the flags, unless no card would go.
void hideCards(Metadata& metadata, bool FitsDetails::*flag)
{
    if (!metadata.fits)
        return;
    FitsDetails hiding = *metadata.fits;
    hiding.*flag = true;
    const auto hides = [&](const FitsUnit& unit) {
        return std::ranges::any_of(fits::Cards(hiding.file->view(), unit).all,
                                   [&](const std::string& card) { return !keepsCard(hiding, card); });
    };
    if (std::ranges::any_of(*hiding.units, hides))
        metadata.fits = hiding;
}

/// Apple's gain map means nothing without two numbers in the maker's notes. This gives notes with just those.
std::string appleHeadroomIn(const Metadata& metadata)
try {
    constexpr std::string_view start("Apple iOS\0\0\1MM", 14);
    constexpr TiffForm form{std::endian::big};
    const std::size_t at = metadata.gainMap ? metadata.exif.find(start) : std::string::npos;
    if (at == std::string::npos)
        return {};
    const TiffDirectory notes(std::string_view(metadata.exif).substr(at), form, start.size());
    // The directory must come first, so its room is kept.
    const auto isHeadroom = [](int tag) { return tag == 33 || tag == 48; };
    std::string block = std::string(start).append(6 + 2 * form.entrySize(), '\0');
    const TiffAppender::Entries entries =
        TiffAppender(form, block).copy(notes, TiffAppender::Values::Copied, isHeadroom);
    std::string directory;
    TiffAppender(form, directory).directory(entries);
    return block.replace(start.size(), directory.size(), directory);
} catch (const Error&) {
    return {};
}

/// Gives whether there were any.
bool replaceMakerNote(Exiv2::ExifData& tags, const std::string& note)
{
    const bool hadAny = dropMakerNote(tags);
    if (!note.empty())
        tags["Exif.Photo.MakerNote"] = Exiv2::DataValue(asBytes(note), static_cast<long>(note.size()));
    return hadAny || !note.empty();
}

/// Takes out all that `names` says is one thing, and all that might hide it.
void dropNamed(Metadata& metadata, bool (*names)(std::string_view), std::string_view wordsInTags)
{
    changeExif(metadata, [&, headroom = appleHeadroomIn(metadata)](Exiv2::ExifData& tags) {
        const bool hadNote = replaceMakerNote(tags, headroom);
        return eraseIf(tags,
                       [names](const Exiv2::Exifdatum& tag) {
                           return tag.tagName() != "SubjectLocation" &&
                                  (names(tag.groupName()) || names(tag.tagName()));
                       }) ||
               hadNote;
    });
    changeXmp(metadata.xmp, [names](Xmp& xmp) {
        xmp.eraseIf([names](const Xmp::Field& field) {
            return names(field.name()) && field.key != "exif:SubjectLocation";
        });
    });
    std::erase_if(metadata.texts, [names](const Text& text) { return names(text.keyword); });
    // GDAL copies a photograph's tags into a text of its own.
    std::erase_if(metadata.tiff.tags, [&](const TiffTag& tag) {
        return !isGeoreferencing(tag.number) && (containsAny(lowered(tag.bytes), wordsInTags) ||
                                                 names(Exiv2::ExifKey(tag.number, "Image").tagName()));
    });
    metadata.pieces.clear();
}

} // namespace

void dropLocation(Metadata& metadata)
{
    dropNamed(metadata, namesPlace, "exif_gps latitude");
    changeXmp(metadata.xmp, [](Xmp& xmp) {
        xmp.erase("photoshop:City photoshop:State photoshop:Country dc:coverage drone-dji: geo: georss:");
    });
    hideCards(metadata, &FitsDetails::hidesSite);
    metadata.privateData.clear();

    const auto turn = takeTurn();
    if (Exiv2::IptcData records = decodedIptc(metadata.iptc);
        eraseIf(records, [](const Exiv2::Iptcdatum& record) {
            return startsWithAny(record.tagName(), "City SubLocation ProvinceState Country Location");
        }))
        metadata.iptc = encodedIptc(records);
}

void dropGeoreferencing(Metadata& metadata)
{
    std::erase_if(metadata.tiff.tags, [](const TiffTag& tag) { return isGeoreferencing(tag.number); });
    changeExif(metadata, [](Exiv2::ExifData& tags) {
        return eraseIf(tags, [](const Exiv2::Exifdatum& tag) {
            return tag.groupName() == "Image" && isGeoreferencing(tag.tag());
        });
    });
}

void dropSerials(Metadata& metadata)
{
    dropNamed(metadata, namesSerial, "serialnumber");
    hideCards(metadata, &FitsDetails::hidesSerials);
}

Metadata stripped(const Metadata& metadata)
{
    Metadata kept{.profile = metadata.profile,
                  .coding = metadata.coding,
                  .tiff = metadata.tiff,
                  .fits = metadata.fits,
                  .gainMap = metadata.gainMap,
                  .stored = metadata.stored};
    kept.stored.saysTheSame = false;
    changeExif(kept, [headroom = appleHeadroomIn(metadata)](Exiv2::ExifData& tags) {
        return replaceMakerNote(tags, headroom);
    });
    kept.tiff.description = withLayoutOnly(kept.tiff.description);
    std::erase_if(kept.tiff.tags, [](const TiffTag& tag) {
        return tag.number != TIFFTAG_GDAL_NODATA && tag.number != TIFFTAG_COLORMAP &&
               tag.number != TIFFTAG_ORIENTATION && tag.number != TIFFTAG_GDAL_METADATA;
    });
    for (TiffTag& tag : kept.tiff.tags) {
        if (tag.number == TIFFTAG_GDAL_METADATA)
            tag.bytes = scalesIn(tag.bytes);
    }
    std::erase_if(kept.tiff.tags, [](const TiffTag& tag) { return tag.bytes.empty(); });
    if (kept.fits)
        kept.fits->isStripped = true;
    return kept;
}

bool keepsCard(const FitsDetails& details, const std::string& card)
{
    if (details.isStripped && !isNeededCard(card))
        return false;
    if (details.hidesSite && isSiteCard(card))
        return false;
    return !details.hidesSerials || !isSerialCard(card);
}

} // namespace satin
