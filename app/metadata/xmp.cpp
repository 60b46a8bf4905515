#include "metadata/xmp.h"

#include "base/error.h"
#include "base/text.h"
#include "picture/value_range.h"

#include <pugixml.hpp>

#include <set>
#include <sstream>

namespace satin::exiv {
namespace {

std::string withoutRepeats(const std::string& packet)
{
    pugi::xml_document document;
    if (!document.load_buffer(packet.data(), packet.size()))
        return packet;
    std::set<std::string> seen;
    const auto isRepeat = [&](const std::string& name) {
        return !startsWithAny(name, "xmlns xml: rdf:") && !seen.insert(name).second;
    };
    for (const pugi::xpath_node& found : document.select_nodes("/descendant::rdf:RDF[1]/rdf:Description")) {
        pugi::xml_node description = found.node();
        for (const pugi::xml_attribute& attribute :
             std::vector(description.attributes_begin(), description.attributes_end())) {
            if (isRepeat(attribute.name()))
                description.remove_attribute(attribute);
        }
        for (const pugi::xml_node& element : std::vector(description.begin(), description.end())) {
            if (isRepeat(element.name()))
                description.remove_child(element);
        }
    }
    std::ostringstream text;
    document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    return text.str();
}

Exiv2::Xmpdatum* findTag(Exiv2::XmpData& tags, const std::string& key)
{
    const auto found =
        std::find_if(tags.begin(), tags.end(), [&](const auto& tag) { return tag.key() == key; });
    return found == tags.end() ? nullptr : &*found;
}

void swapValues(Exiv2::XmpData& tags, const std::string& firstKey, const std::string& secondKey)
{
    Exiv2::Xmpdatum* first = findTag(tags, firstKey);
    Exiv2::Xmpdatum* second = findTag(tags, secondKey);
    if (first != nullptr && second != nullptr) {
        const std::string value = first->toString();
        *first = second->toString();
        *second = value;
    }
}

/// The Metadata Working Group's: a centre and a size, as shares of the picture. `area` starts their keys.
void turnArea(Exiv2::XmpData& tags, const std::string& area, Turn turn)
{
    Exiv2::Xmpdatum* across = findTag(tags, area + "x");
    Exiv2::Xmpdatum* down = findTag(tags, area + "y");
    if (across == nullptr || down == nullptr)
        return;
    const auto [x, y] = turn.applied(parseDecimal(across->toString()).value_or(0),
                                     parseDecimal(down->toString()).value_or(0), 1.0, 1.0);
    *across = formatValue(x);
    *down = formatValue(y);
    if (turn.isSideways)
        swapValues(tags, area + "w", area + "h");
}

/// Microsoft's: "left, top, width, height", as shares of the picture.
void turnRectangle(Exiv2::Xmpdatum& tag, Turn turn)
{
    const std::string text = tag.toString();
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ','))
        numbers.push_back(parseDecimal(piece).value_or(0));
    if (numbers.size() != 4)
        return;
    const auto [x, y] = turn.applied(numbers[0], numbers[1], 1.0, 1.0);
    const auto [farX, farY] = turn.applied(numbers[0] + numbers[2], numbers[1] + numbers[3], 1.0, 1.0);
    tag = joined({formatValue(std::min(x, farX)), formatValue(std::min(y, farY)),
                  formatValue(std::abs(farX - x)), formatValue(std::abs(farY - y))},
                 ", ");
}

std::string regionSizeKey(char side)
{
    return std::string("Xmp.mwg-rs.Regions/mwg-rs:AppliedToDimensions/stDim:") + side;
}

} // namespace

DecodedXmp decodedXmp(const std::string& packet)
{
    DecodedXmp decoded;
    decoded.wasMended = Exiv2::XmpParser::decode(decoded.tags, packet) != 0;
    if (decoded.wasMended && Exiv2::XmpParser::decode(decoded.tags, withoutRepeats(packet)) != 0)
        throw Error(Error::Kind::File, Message("xmp-damaged", "the XMP data is damaged"));
    return decoded;
}

bool turnRegions(Exiv2::XmpData& tags, Turn turn)
{
    bool hasAny = false;
    for (Exiv2::Xmpdatum& tag : tags) {
        const std::string key = tag.key();
        const bool isArea = key.starts_with("Xmp.mwg-rs.") && key.ends_with("Area/stArea:x");
        const bool isRectangle = key.ends_with("MPReg:Rectangle");
        if (isArea)
            turnArea(tags, key.substr(0, key.size() - 1), turn);
        if (isRectangle)
            turnRectangle(tag, turn);
        hasAny = hasAny || isArea || isRectangle;
    }
    if (turn.isSideways)
        swapValues(tags, regionSizeKey('w'), regionSizeKey('h'));
    return hasAny;
}

bool resizeRegions(Exiv2::XmpData& tags, Size size)
{
    Exiv2::Xmpdatum* width = findTag(tags, regionSizeKey('w'));
    Exiv2::Xmpdatum* height = findTag(tags, regionSizeKey('h'));
    if (width == nullptr || height == nullptr)
        return false;
    *width = std::to_string(size.width);
    *height = std::to_string(size.height);
    return true;
}

void takeDescriptions(Exiv2::XmpData& tags, const Exiv2::XmpData& sidecar)
{
    std::set<std::string> taken;
    for (const Exiv2::Xmpdatum& tag : sidecar) {
        const std::string name = tag.key().substr(4);
        if (startsWithAny(name,
                          "dc. xmp.Rating xmp.Label xmpRights. lr. digiKam. iptc Iptc4xmp photoshop. plus. "
                          "exif.GPS mwg- MP. MicrosoftPhoto. acdsee. darktable.colorlabels") &&
            !startsWithAny(name, "dc.format digiKam.ImageHistory photoshop.SidecarFor photoshop.EmbeddedXMP "
                                 "photoshop.ColorMode photoshop.ICCProfile"))
            taken.insert(propertyOf(tag));
    }
    eraseIf(tags, [&](const Exiv2::Xmpdatum& tag) { return taken.contains(propertyOf(tag)); });
    for (const Exiv2::Xmpdatum& tag : sidecar) {
        if (taken.contains(propertyOf(tag)))
            tags.add(tag);
    }
}

std::string propertyOf(const Exiv2::Xmpdatum& tag)
{
    return tag.key().substr(0, tag.key().find_first_of("[/"));
}

} // namespace satin::exiv
