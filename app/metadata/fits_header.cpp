#include "metadata/fits_header.h"

#include "base/text.h"
#include "metadata/privacy.h"
#include "storage/file_bytes.h"

#include <fitsio.h>

#include <array>
#include <cmath>

namespace satin {
namespace {

using fits::Cards;

/// The cards that lay out the data.
Cards structureOf(const DataShape& shape, const SampleFormat& format, bool isExtension)
{
    std::vector axes{shape.size.width, shape.size.height};
    if (format.colours > 1)
        axes.push_back(format.colours);
    if (shape.pageCount > 1)
        axes.push_back(shape.pageCount);

    Cards cards;
    isExtension ? cards.set("XTENSION", "'IMAGE   '") : cards.set("SIMPLE", "T");
    cards.set("BITPIX", isFloat(format.type) ? -bitsOf(format.type) : bitsOf(format.type));
    cards.set("NAXIS", static_cast<double>(axes.size()));
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        cards.set("NAXIS" + std::to_string(axis + 1), axes[axis]);
    if (isExtension) {
        cards.set("PCOUNT", 0.0);
        cards.set("GCOUNT", 1.0);
    } else {
        cards.set("EXTEND", "T");
    }
    const double offset = fits::offsetFor(format.type);
    if (offset != 0 || format.isScaled()) {
        cards.set("BZERO", format.zero + offset);
        cards.set("BSCALE", format.scale);
    }
    if (format.blank)
        cards.set("BLANK", *format.blank - offset);
    return cards;
}

bool isStillTrue(std::string card, const SampleFormat& format, bool hasSameType)
{
    const int kind = fits_get_keyclass(card.data());
    if (kind == TYP_STRUC_KEY || kind == TYP_SCAL_KEY || kind == TYP_NULL_KEY)
        return false;
    if (kind == TYP_RANG_KEY || kind == TYP_UNIT_KEY)
        return hasSameType;
    return format.colours == 1 || !startsWithAny(card, "BAYERPAT XBAYROFF YBAYROFF COLORTYP");
}

/// The old pixels to a new one, along the first axis and the second.
using Scale = std::array<double, 2>;

void multiply(Cards& cards, const std::string& key, double factor)
{
    if (const std::optional<double> value = cards.number(key))
        cards.set(key, *value * factor);
}

/// One system of world coordinates, whose keys end in `letter`.
void scaleWorld(Cards& cards, const std::string& letter, Scale scale)
{
    const auto key = [&letter](const char* stem, int row, int column = -1) {
        return stem + std::to_string(row + 1) + (column < 0 ? "" : '_' + std::to_string(column + 1)) + letter;
    };
    if (!cards.has(key("CRPIX", 0)) && !cards.has(key("CTYPE", 0)))
        return;
    const bool hasMatrix = cards.has(key("CD", 0, 0)) || cards.has(key("CD", 0, 1));
    for (const int row : {0, 1}) {
        // The first pixel's centre is at 1.
        cards.set(key("CRPIX", row),
                  (cards.number(key("CRPIX", row)).value_or(0) - 0.5) / scale.at(row) + 0.5);
        if (!hasMatrix || cards.has(key("CDELT", row)))
            cards.set(key("CDELT", row), cards.number(key("CDELT", row)).value_or(1) * scale.at(row));
        for (const int column : {0, 1}) {
            multiply(cards, key("CD", row, column), scale.at(column));
            multiply(cards, key("PC", row, column), scale.at(column) / scale.at(row));
        }
    }
}

void scaleCoordinates(Cards& cards, Scale scale)
{
    scaleWorld(cards, "", scale);
    for (char letter = 'A'; letter <= 'Z'; ++letter)
        scaleWorld(cards, {letter}, scale);
    // The polynomials of a lens's distortion, which take pixels and give pixels.
    constexpr int highestPower = 9;
    for (const std::string name : {"A", "B", "AP", "BP"}) {
        for (int term = 0; cards.has(name + "_ORDER") && term < (highestPower + 1) * (highestPower + 1);
             ++term) {
            const auto [across, down] = std::div(term, highestPower + 1);
            multiply(cards, name + '_' + std::to_string(across) + '_' + std::to_string(down),
                     std::pow(scale[0], across) * std::pow(scale[1], down) / scale.at(name.front() - 'A'));
        }
    }
    for (const char* key : {"XPIXSZ", "PIXSIZE1", "SECPIX1", "SECPIX", "PIXSCALE"})
        multiply(cards, key, scale[0]);
    for (const char* key : {"YPIXSZ", "PIXSIZE2", "SECPIX2"})
        multiply(cards, key, scale[1]);
}

} // namespace

Cards keptCards(const FitsDetails& details, std::size_t unit)
{
    Cards cards(details.file->view(), details.units->at(unit));
    bool isKept = true;
    std::erase_if(cards.all, [&](const std::string& card) {
        isKept = card.starts_with("CONTINUE") ? isKept : keepsCard(details, card);
        return !isKept;
    });
    return cards;
}

Cards headerFor(const FitsDetails& details, const DataShape& written, const SampleFormat& format)
{
    Cards cards = details.file ? keptCards(details, details.unit) : Cards();
    const Size before = details.shape.size;
    if (details.file && written.size != before) {
        cards.set("NAXIS1", written.size.width);
        cards.set("NAXIS2", written.size.height);
        // A mosaic keeps its sites from the top, and its pattern counts from the first row.
        if (const int shift = (before.height - written.size.height) % format.mosaicSide();
            shift != 0 && !details.isTopDown)
            cards.set("YBAYROFF",
                      std::fmod(cards.number("YBAYROFF").value_or(0) + shift, format.mosaicSide()));
        scaleCoordinates(
            cards, {1.0 * before.width / written.size.width, 1.0 * before.height / written.size.height});
    }
    if (DataShape{before, written.channels, written.type, written.pageCount} == details.shape)
        return cards;

    Cards fresh = structureOf(written, format, details.unit > 0);
    std::ranges::copy_if(cards.all, std::back_inserter(fresh.all), [&](const std::string& card) {
        return isStillTrue(card, format, written.type == details.shape.type);
    });
    // Three planes would otherwise be a guess.
    if (!fresh.has("CTYPE3") && (format.colours > 1 || written.pageCount == 3))
        fresh.set("CTYPE3", format.colours > 1 ? "'RGB     '" : "'PAGE    '");
    return fresh;
}

} // namespace satin
