#include "metadata/xmp.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <utility>

namespace satin {
namespace {

using Names = std::map<std::string_view, std::string_view>;

/// From each usual prefix to its namespace.
const Names& knownNamespaces()
{
    static const Names known{{"dc", "http://purl.org/dc/elements/1.1/"},
                             {"dcterms", "http://purl.org/dc/terms/"},
                             {"rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
                             {"xmp", "http://ns.adobe.com/xap/1.0/"},
                             {"xmpRights", "http://ns.adobe.com/xap/1.0/rights/"},
                             {"xmpNote", "http://ns.adobe.com/xmp/note/"},
                             {"xmpDM", "http://ns.adobe.com/xmp/1.0/DynamicMedia/"},
                             {"tiff", "http://ns.adobe.com/tiff/1.0/"},
                             {"exif", "http://ns.adobe.com/exif/1.0/"},
                             {"pdf", "http://ns.adobe.com/pdf/1.3/"},
                             {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
                             {"crs", "http://ns.adobe.com/camera-raw-settings/1.0/"},
                             {"crss", "http://ns.adobe.com/camera-raw-saved-settings/1.0/"},
                             {"lr", "http://ns.adobe.com/lightroom/1.0/"},
                             {"stDim", "http://ns.adobe.com/xap/1.0/sType/Dimensions#"},
                             {"stArea", "http://ns.adobe.com/xmp/sType/Area#"},
                             {"hdrgm", "http://ns.adobe.com/hdr-gain-map/1.0/"},
                             {"Iptc4xmpCore", "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"},
                             {"Iptc4xmpExt", "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"},
                             {"plus", "http://ns.useplus.org/ldf/xmp/1.0/"},
                             {"mwg-rs", "http://www.metadataworkinggroup.com/schemas/regions/"},
                             {"mwg-kw", "http://www.metadataworkinggroup.com/schemas/keywords/"},
                             {"mwg-coll", "http://www.metadataworkinggroup.com/schemas/collections/"},
                             {"MicrosoftPhoto", "http://ns.microsoft.com/photo/1.0/"},
                             {"MP", "http://ns.microsoft.com/photo/1.2/"},
                             {"MPReg", "http://ns.microsoft.com/photo/1.2/t/Region#"},
                             {"digiKam", "http://www.digikam.org/ns/1.0/"},
                             {"darktable", "http://darktable.sf.net/"},
                             {"acdsee", "http://ns.acdsee.com/iptc/1.0/"},
                             {"apdi", "http://ns.apple.com/pixeldatainfo/1.0/"},
                             {"HDRGainMap", "http://ns.apple.com/HDRGainMap/1.0/"},
                             {"Container", "http://ns.google.com/photos/1.0/container/"},
                             {"Item", "http://ns.google.com/photos/1.0/container/item/"},
                             {"Device", "http://ns.google.com/photos/dd/1.0/device/"},
                             {"GAudio", "http://ns.google.com/photos/1.0/audio/"},
                             {"GDepth", "http://ns.google.com/photos/1.0/depthmap/"},
                             {"GImage", "http://ns.google.com/photos/1.0/image/"},
                             {"drone-dji", "http://www.dji.com/drone-dji/1.0/"},
                             {"geo", "http://www.w3.org/2003/01/geo/wgs84_pos#"},
                             {"georss", "http://www.georss.org/georss"}};
    return known;
}

/// Programs differ in the last character.
std::string_view withoutEnding(std::string_view space)
{
    return space.substr(0, space.find_last_not_of("/#") + 1);
}

[[noreturn]] void refuseXmp()
{
    throw Error(Error::Kind::File, Message("xmp-damaged", "the XMP data is damaged"));
}

/// The prefix that an attribute declares, which is empty for the default namespace.
std::optional<std::string_view> prefixDeclaredBy(const pugi::xml_attribute& attribute)
{
    const std::string_view name = attribute.name();
    return name == "xmlns" || name.starts_with("xmlns:")
               ? std::optional(name.substr(std::min<std::size_t>(6, name.size())))
               : std::nullopt;
}

/// Goes through a document with the prefixes that are in scope.
class FieldFinder {
public:
    explicit FieldFinder(const pugi::xml_node& document) { visitChildren(document, 0, -1); }

    std::vector<Xmp::Field> fields;
    pugi::xml_node root;

private:
    Xmp::Field fieldOf(std::string_view name, const pugi::xpath_node& node, bool isProperty)
    {
        const std::size_t colon = name.find(':');
        const std::vector<std::string_view>& spaces =
            m_scopes[name.substr(0, colon == std::string_view::npos ? 0 : colon)];
        constexpr std::size_t longestNamespace = 256;
        const std::string_view space =
            spaces.empty() ? "" : withoutEnding(spaces.back().substr(0, longestNamespace));
        const auto known = std::ranges::find(knownNamespaces(), space,
                                             [](const auto& entry) { return withoutEnding(entry.second); });
        const std::string local = ':' + std::string(name.substr(colon + 1));
        return {std::string(known == knownNamespaces().end() ? "?" : known->first) + local,
                std::string(space) + local, node, isProperty};
    }

    /// `level` is 1 for the children of `rdf:RDF`, 2 for properties, and -1 outside.
    void visitChildren(const pugi::xml_node& parent, int depth, int level)
    {
        constexpr int deepest = 64;
        if (depth > deepest)
            refuseXmp();
        for (const pugi::xml_node& element : parent.children()) {
            if (element.type() != pugi::node_element)
                continue;
            for (const pugi::xml_attribute& attribute : element.attributes()) {
                if (const auto prefix = prefixDeclaredBy(attribute))
                    m_scopes[*prefix].emplace_back(attribute.value());
            }
            visit(element, depth, level);
            for (const pugi::xml_attribute& attribute : element.attributes()) {
                if (const auto prefix = prefixDeclaredBy(attribute))
                    m_scopes[*prefix].pop_back();
            }
        }
    }

    void visit(const pugi::xml_node& element, int depth, int level)
    {
        Xmp::Field own = fieldOf(element.name(), element, level == 2);
        const bool isRoot = level < 0 && own.key == "rdf:RDF";
        if (isRoot && !root)
            root = element;
        if (level >= 2)
            fields.push_back(std::move(own));
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (level < 1 || prefixDeclaredBy(attribute) || name.starts_with("xml:") || name == "about")
                continue;
            if (Xmp::Field field = fieldOf(name, {attribute, element}, level == 1);
                !field.key.starts_with("rdf:"))
                fields.push_back(std::move(field));
        }
        visitChildren(element, depth + 1, isRoot ? 1 : level < 0 ? level : level + 1);
    }

    std::map<std::string_view, std::vector<std::string_view>> m_scopes;
};

void declare(pugi::xml_node element, const std::string& prefix)
{
    element.append_attribute(("xmlns:" + prefix).c_str()) = std::string(knownNamespaces().at(prefix)).c_str();
}

/// Gives `copy` the namespaces that are in scope at `original`.
void copyScope(const pugi::xml_node& original, pugi::xml_node copy)
{
    std::set<std::string_view> declared;
    for (pugi::xml_node outer = original; !outer.empty(); outer = outer.parent()) {
        for (const pugi::xml_attribute& attribute : outer.attributes()) {
            if (const auto prefix = prefixDeclaredBy(attribute);
                prefix && *prefix != "rdf" && declared.insert(*prefix).second)
                copy.append_copy(attribute);
        }
    }
}

/// Programs take a declaration alone for a sign of what the file holds.
void dropUnusedNamespaces(const pugi::xml_document& document)
{
    const pugi::xpath_node_set nodes = document.select_nodes("//*");
    std::set<std::string_view> used{""};
    const auto use = [&used](std::string_view name) { used.insert(name.substr(0, name.find(':'))); };
    for (const pugi::xpath_node& element : nodes) {
        use(element.node().name());
        for (const pugi::xml_attribute& attribute : element.node().attributes())
            use(attribute.name());
    }
    for (const pugi::xpath_node& element : nodes) {
        for (pugi::xml_attribute next = element.node().first_attribute(); !next.empty();) {
            const pugi::xml_attribute attribute = std::exchange(next, next.next_attribute());
            if (!used.contains(prefixDeclaredBy(attribute).value_or("")))
                element.node().remove_attribute(attribute);
        }
    }
}

} // namespace

std::string Xmp::Field::value() const
{
    return node.attribute().empty() ? node.node().text().get() : node.attribute().value();
}

Xmp::Xmp(std::string_view packet)
{
    constexpr std::size_t largestPacket = 64 << 20;
    constexpr std::size_t mostMarkup = 1'000'000;
    if (trimmed(packet).empty())
        packet = "<?xpacket begin='\xef\xbb\xbf' id='W5M0MpCehiHzreSzNTczkc9d'?><x:xmpmeta "
                 "xmlns:x='adobe:ns:meta/'>"
                 "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'/></x:xmpmeta><?xpacket "
                 "end='w'?>";
    const auto isMarkup = [](char letter) { return letter == '<' || letter == '"' || letter == '\''; };
    if (packet.size() > largestPacket ||
        std::cmp_greater(std::ranges::count_if(packet, isMarkup), mostMarkup) ||
        !m_document.load_buffer(packet.data(), packet.size(),
                                pugi::parse_default | pugi::parse_pi | pugi::parse_ws_pcdata_single))
        refuseXmp();
    m_root = FieldFinder(m_document).root;
    if (!m_root)
        declare(m_root = m_document.document_element().append_child("rdf:RDF"), "rdf");
}

std::vector<Xmp::Field> Xmp::fields() const
{
    return FieldFinder(m_document).fields;
}

std::vector<std::string> Xmp::valuesOf(std::string_view key) const
{
    const std::vector<Field> all = fields();
    auto field =
        std::ranges::find_if(all, [key](const Field& other) { return other.isProperty && other.key == key; });
    if (field == all.end())
        return {};
    if (!trimmed(field->value()).empty())
        return {field->value()};
    std::vector<std::string> entries;
    for (++field; field != all.end() && !field->isProperty; ++field) {
        if (field->key == "rdf:li")
            entries.push_back(field->value());
    }
    return entries;
}

void Xmp::setValue(const Field& field, const std::string& value)
{
    field.node.attribute().empty() ? field.node.node().text().set(value.c_str())
                                   : field.node.attribute().set_value(value.c_str());
    m_isChanged = true;
}

pugi::xml_node Xmp::addDescription()
{
    m_isChanged = true;
    pugi::xml_node description = m_root.append_child("rdf:Description");
    if (std::string_view(m_root.name()) != "rdf:RDF")
        declare(description, "rdf");
    description.append_attribute("rdf:about") = m_root.first_child().attribute("rdf:about").value();
    return description;
}

void Xmp::add(const std::string& key, const std::vector<std::string>& values)
{
    pugi::xml_node description = addDescription();
    declare(description, key.substr(0, key.find(':')));
    pugi::xml_node property = description.append_child(key.c_str());
    const bool hasLanguages =
        key == "dc:title" || key == "dc:description" || key == "dc:rights" || key == "exif:UserComment";
    if (!hasLanguages && key != "dc:subject" && key != "dc:creator") {
        property.text() = values.at(0).c_str();
        return;
    }
    pugi::xml_node list = property.append_child(hasLanguages          ? "rdf:Alt"
                                                : key == "dc:subject" ? "rdf:Bag"
                                                                      : "rdf:Seq");
    for (const std::string& value : std::span(values).first(hasLanguages ? 1 : values.size()))
        list.append_child("rdf:li").text() = value.c_str();
    if (hasLanguages)
        list.first_child().append_attribute("xml:lang") = "x-default";
}

void Xmp::take(const Xmp& other, const Filter& isWanted)
{
    std::vector<Field> wanted = other.fields();
    std::erase_if(wanted, [&](const Field& field) { return !field.isProperty || !isWanted(field); });
    std::set<std::string> identities;
    for (const Field& field : wanted)
        identities.insert(field.identity);
    eraseIf([&](const Field& field) { return field.isProperty && identities.contains(field.identity); });

    // A description of their own keeps their prefixes apart from those here.
    constexpr std::size_t mostDescriptions = 256;
    std::map<pugi::xml_node, pugi::xml_node> copies;
    for (const Field& field : wanted) {
        const auto [entry, isNew] = copies.try_emplace(field.node.parent());
        if (copies.size() > mostDescriptions)
            refuseXmp();
        if (isNew)
            copyScope(entry->first, entry->second = addDescription());
        if (field.node.attribute().empty())
            entry->second.append_copy(field.node.node());
        else
            entry->second.append_copy(field.node.attribute());
    }
}

bool Xmp::eraseIf(const Filter& isUnwanted)
{
    std::vector<Field> unwanted = fields();
    std::erase_if(unwanted, std::not_fn(isUnwanted));
    // A part goes before what it is part of. Attributes are found from the front, so those go first, in
    // order.
    for (const Field& field : unwanted)
        field.node.parent().remove_attribute(field.node.attribute());
    std::ranges::reverse(unwanted);
    for (const Field& field : unwanted) {
        if (const pugi::xml_node element = field.node.node())
            element.parent().remove_child(element);
    }
    if (unwanted.empty())
        return false;
    dropUnusedNamespaces(m_document);
    m_isChanged = true;
    return true;
}

bool Xmp::erase(std::string_view keyStarts)
{
    return eraseIf([keyStarts](const Field& field) { return startsWithAny(field.key, keyStarts); });
}

std::string Xmp::text() const
{
    std::ostringstream packet;
    if (!fields().empty())
        m_document.save(packet, "", pugi::format_raw | pugi::format_no_declaration);
    return packet.str();
}

void changeXmp(std::string& packet, const std::function<void(Xmp&)>& change)
{
    Xmp xmp(packet);
    change(xmp);
    if (xmp.isChanged())
        packet = xmp.text();
}

std::size_t sizeOf(const Xmp::Field& field)
{
    std::ostringstream text;
    field.node.node().print(text, "", pugi::format_raw);
    return field.node.attribute().empty() ? text.view().size() : field.key.size() + field.value().size();
}

} // namespace satin
