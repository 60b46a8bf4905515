#include "metadata/tiff_description.h"

#include "base/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace satin {
namespace {

/// ImageJ's is lines of `key=value`.
std::string imageJDescribedAs(const TiffDetails& page, const DataShape& written)
{
    std::vector<std::string_view> untrue;
    if (written.pageCount != imageJPageCount(page.description))
        untrue = {"images", "channels", "slices", "frames", "hyperstack"};
    // The range for display, and the function that calibrates the values.
    if (written.type != page.shape.type)
        untrue.insert(untrue.end(), {"min", "max", "cf", "c0", "c1", "c2", "c3", "c4", "vunit"});
    std::vector<std::string> lines;
    for (const std::string_view line : split(page.description, '\n')) {
        if (std::ranges::count(untrue, line.substr(0, line.find('='))) == 0)
            lines.emplace_back(line);
    }
    return joined(lines, "\n");
}

std::string omeNameOf(SampleType type)
{
    if (isFloat(type))
        return type == SampleType::Double ? "double" : "float";
    return (isSignedInteger(type) ? "int" : "uint") + std::to_string(bitsOf(type));
}

void describePixels(pugi::xml_node pixels, const DataShape& read, const DataShape& written)
{
    if (written.type != read.type || std::string_view(pixels.attribute("Type").value()) == "bit") {
        pixels.attribute("Type") = omeNameOf(written.type).c_str();
        pixels.remove_attribute("SignificantBits");
    }
    const auto resize = [&](const std::string& axis, int before, int after) {
        pixels.attribute(("Size" + axis).c_str()) = after;
        pugi::xml_attribute pitch = pixels.attribute(("PhysicalSize" + axis).c_str());
        pitch = pitch.as_double() * before / after;
    };
    if (written.size != read.size) {
        resize("X", read.size.width, written.size.width);
        resize("Y", read.size.height, written.size.height);
    }
}

std::string textOf(const pugi::xml_document& document)
{
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return text.str();
}

std::string omeDescribedAs(const TiffDetails& page, const DataShape& written)
{
    pugi::xml_document document;
    if (written.pageCount != page.shape.pageCount || written.channels != page.shape.channels ||
        !document.load_string(page.description.c_str(), pugi::parse_full))
        return {};
    for (const pugi::xpath_node& pixels : document.select_nodes("/*/*/*[local-name()='Pixels']"))
        describePixels(pixels.node(), page.shape, written);

    return textOf(document);
}

} // namespace

bool isImageJ(std::string_view description)
{
    return description.starts_with("ImageJ=") || description.starts_with("SCIFIO=");
}

bool isOme(std::string_view description)
{
    return trimmed(description).ends_with("OME>");
}

bool describesPages(std::string_view description)
{
    return isImageJ(description) || isOme(description) || description.starts_with(R"({"shape":)");
}

bool describesMeasurements(const TiffDetails& page)
{
    constexpr int firstPrivateTag = 32'768;
    return isImageJ(page.description) || isOme(page.description) ||
           std::ranges::any_of(page.tags, [](const TiffTag& tag) { return tag.number >= firstPrivateTag; });
}

int imageJPageCount(std::string_view description)
{
    constexpr std::string_view key = "images=";
    for (const std::string_view line : split(isImageJ(description) ? description : "", '\n')) {
        if (line.starts_with(key))
            return parseInteger(line.substr(key.size())).value_or(1);
    }
    return 1;
}

std::string withFilesRenamed(const std::string& description, const ResultNamer& nameOf)
{
    pugi::xml_document document;
    if (!isOme(description) || !document.load_string(description.c_str(), pugi::parse_full))
        return description;
    // The description itself may be in another file of the set.
    if (pugi::xml_attribute file =
            document.select_node("/*/*[local-name()='BinaryOnly']/@MetadataFile").attribute()) {
        const std::string name = nameOf(file.value());
        file = name.c_str();
        return name.empty() ? "" : textOf(document);
    }
    const std::string_view own = document.document_element().attribute("UUID").value();
    const pugi::xpath_node_set files =
        document.select_nodes("/*/*/*/*[local-name()='TiffData']/*[local-name()='UUID'][1]");
    const bool isAlone = std::all_of(files.begin(), files.end(), [&](const pugi::xpath_node& file) {
        return file.node().text().get() == (own.empty() ? files.first().node().text().get() : own);
    });
    for (const pugi::xpath_node& file : files) {
        pugi::xml_node plane = file.parent();
        const std::string name = isAlone ? "" : nameOf(file.node().attribute("FileName").value());
        // Without a name, a plane lies in this file.
        if (!name.empty())
            file.node().attribute("FileName") = name.c_str();
        else if (isAlone || file.node().text().get() == own)
            plane.remove_child(file.node());
        else
            plane.parent().remove_child(plane);
    }
    return textOf(document);
}

std::string withLayoutOnly(const std::string& description)
{
    pugi::xml_document document;
    if (!isOme(description) || !document.load_string(description.c_str(), pugi::parse_full))
        return isImageJ(description) || (describesPages(description) && !contains(description, "], \""))
                   ? description
                   : "";
    for (const char* query :
         {"/*/*/*/*/*[local-name()!='UUID']", "/*/*/*[local-name()!='Pixels']",
          "/*/*[local-name()!='Image' and local-name()!='BinaryOnly']", "/*/@Creator | /*/*/@Name"}) {
        for (const pugi::xpath_node& found : document.select_nodes(query))
            found.attribute().empty() ? found.parent().remove_child(found.node())
                                      : found.parent().remove_attribute(found.attribute());
    }
    return textOf(document);
}

std::string describedAs(const TiffDetails& page, const DataShape& written)
{
    if (isImageJ(page.description))
        return imageJDescribedAs(page, written);
    if (isOme(page.description))
        return omeDescribedAs(page, written);
    DataShape alike = written;
    alike.type = page.shape.type;
    return !describesPages(page.description) || alike == page.shape ? page.description : "";
}

} // namespace satin
