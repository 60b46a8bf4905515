#pragma once

// An XMP packet as XML. Exiv2's toolkit has one list of prefixes for the whole process, by which one file
// changes the next, and it respells namespaces. An object is for one thread at a time.

#include <pugixml.hpp>

#include <functional>
#include <string>
#include <vector>

namespace satin {

class Xmp {
public:
    /// A property, or a part of one, whether it is written as an element or as an attribute.
    struct Field {
        /// Such as `dc:title`, with its namespace's usual prefix, whatever the packet's. For a namespace that
        /// Satin does not know, that is `?`.
        std::string key;
        /// The namespace and the name, which tell any two properties apart.
        std::string identity;
        pugi::xpath_node node;
        bool isProperty = false;

        std::string_view name() const { return std::string_view(key).substr(key.find(':') + 1); }
        std::string value() const;
    };
    using Filter = std::function<bool(const Field&)>;

    /// Throws a File error for a packet that is no XML, has over 64 MB or a million tags and quotes, or is
    /// nested over 64 deep.
    explicit Xmp(std::string_view packet = {});

    /// In the packet's order. Any erasure ends their life.
    std::vector<Field> fields() const;
    /// A property's text, or its list's entries.
    std::vector<std::string> valuesOf(std::string_view key) const;

    void setValue(const Field& field, const std::string& value);
    /// Adds a property with a known namespace, as the kind of list that it is meant to be.
    void add(const std::string& key, const std::vector<std::string>& values);
    /// Takes another packet's wanted properties, in place of any that are the same.
    void take(
        const Xmp& other, const Filter& isWanted = [](const Field&) { return true; });
    /// These give whether there was any. `keyStarts` are separated by spaces.
    bool eraseIf(const Filter& isUnwanted);
    bool erase(std::string_view keyStarts);

    bool isChanged() const { return m_isChanged; }
    /// Empty if it has no property.
    std::string text() const;

private:
    pugi::xml_node addDescription();

    pugi::xml_document m_document;
    /// The element `rdf:RDF`.
    pugi::xml_node m_root;
    bool m_isChanged = false;
};

/// A packet that `change` leaves alone stays as it is, byte for byte.
void changeXmp(std::string& packet, const std::function<void(Xmp&)>& change);

/// The bytes of XML that a field takes.
std::size_t sizeOf(const Xmp::Field& field);

} // namespace satin
