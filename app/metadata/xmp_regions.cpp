#include "metadata/xmp_regions.h"

#include "base/text.h"
#include "picture/value_range.h"

#include <cmath>
#include <map>

namespace satin {
namespace {

/// The fields of one structure, by their keys.
using Structure = std::map<std::string, Xmp::Field, std::less<>>;

/// Those of the Metadata Working Group's and of Microsoft's regions.
std::map<pugi::xml_node, Structure> structuresOfRegions(const Xmp& xmp)
{
    std::map<pugi::xml_node, Structure> structures;
    bool isInRegions = false;
    for (const Xmp::Field& field : xmp.fields()) {
        if (field.isProperty)
            isInRegions = startsWithAny(field.key, "mwg-rs: MP:");
        else if (isInRegions)
            structures[field.node.parent()].emplace(field.key, field);
    }
    return structures;
}

void swapValues(Xmp& xmp, const Structure& structure, const char* firstKey, const char* secondKey)
{
    if (!structure.contains(firstKey) || !structure.contains(secondKey))
        return;
    const std::string first = structure.at(firstKey).value();
    xmp.setValue(structure.at(firstKey), structure.at(secondKey).value());
    xmp.setValue(structure.at(secondKey), first);
}

/// A centre, as shares of the picture.
void turnCentre(Xmp& xmp, const Xmp::Field& across, const Xmp::Field& down, Turn turn)
{
    const auto [x, y] = turn.applied(parseDecimal(across.value()).value_or(0),
                                     parseDecimal(down.value()).value_or(0), 1.0, 1.0);
    xmp.setValue(across, formatValue(x));
    xmp.setValue(down, formatValue(y));
}

/// "left, top, width, height", as shares of the picture.
void turnRectangle(Xmp& xmp, const Xmp::Field& field, Turn turn)
{
    const std::string text = field.value();
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ','))
        numbers.push_back(parseDecimal(piece).value_or(0));
    if (numbers.size() != 4)
        return;
    const auto [x, y] = turn.applied(numbers[0], numbers[1], 1.0, 1.0);
    const auto [farX, farY] = turn.applied(numbers[0] + numbers[2], numbers[1] + numbers[3], 1.0, 1.0);
    xmp.setValue(field, joined({formatValue(std::min(x, farX)), formatValue(std::min(y, farY)),
                                formatValue(std::abs(farX - x)), formatValue(std::abs(farY - y))},
                               ", "));
}

} // namespace

void turnRegions(Xmp& xmp, Turn turn)
{
    if (!turn.changesAnything())
        return;
    for (const auto& [node, structure] : structuresOfRegions(xmp)) {
        if (structure.contains("stArea:x") && structure.contains("stArea:y"))
            turnCentre(xmp, structure.at("stArea:x"), structure.at("stArea:y"), turn);
        if (structure.contains("MPReg:Rectangle"))
            turnRectangle(xmp, structure.at("MPReg:Rectangle"), turn);
        if (turn.isSideways) {
            swapValues(xmp, structure, "stArea:w", "stArea:h");
            swapValues(xmp, structure, "stDim:w", "stDim:h");
        }
    }
}

void resizeRegions(Xmp& xmp, Size size)
{
    for (const auto& [node, structure] : structuresOfRegions(xmp)) {
        if (structure.contains("stDim:w") && structure.contains("stDim:h")) {
            xmp.setValue(structure.at("stDim:w"), std::to_string(size.width));
            xmp.setValue(structure.at("stDim:h"), std::to_string(size.height));
        }
    }
}

} // namespace satin
