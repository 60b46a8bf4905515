#include "cli/edit_options.h"

#include "base/text.h"
#include "measure/statistics.h"
#include "recipes/layer_settings.h"
#include "recipes/presets.h"

namespace satin::cli {
namespace {

struct UnitWords {
    std::string_view placeholder;
    std::string_view afterRange;
};

UnitWords wordsFor(Parameter::Unit unit)
{
    switch (unit) {
    case Parameter::Unit::Pixels:
        return {"PIXELS", " pixels"};
    case Parameter::Unit::Levels:
        return {"LEVELS", " levels"};
    case Parameter::Unit::Percent:
        return {"PERCENT", ""};
    case Parameter::Unit::None:
        break;
    }
    return {"N", ""};
}

/// Such as `LEVELS|auto`. The shells' completions offer the alternatives that are not in capitals.
std::string placeholderOf(const Parameter& parameter)
{
    std::vector<std::string> alternatives;
    if (parameter.choices.empty())
        alternatives.emplace_back(wordsFor(parameter.unit).placeholder);
    for (const Parameter::Choice& choice : parameter.choices)
        alternatives.emplace_back(choice.name);
    if (parameter.allowsAuto)
        alternatives.push_back(parameter.format(std::nullopt));
    return joined(alternatives, "|");
}

std::string helpOf(const Parameter& parameter)
{
    std::string help(parameter.summary);
    if (parameter.choices.empty()) {
        help += ", " + parameter.format(parameter.minimum) + " to " + parameter.format(parameter.maximum);
        help += wordsFor(parameter.unit).afterRange;
    }
    return help + " (default " + parameter.format(parameter.standard) + ")";
}

/// The layer that `flag` is to change.
Layer& layerFor(const std::string& flag, Edit& edit, const Operation& operation)
{
    const std::vector<std::size_t> found = layersWith(operation, edit);
    if (found.size() == 1 && edit.layers[found.front()].visible)
        return edit.layers[found.front()];
    const std::string rule = flag + " applies to the only " + titleOf(operation).text() + " layer, but ";
    if (found.empty())
        refuse(rule + "this edit has none");
    if (found.size() == 1)
        refuse(rule + "that layer is hidden");
    refuse(rule + "this edit has " + std::to_string(found.size()) + "; set it in a recipe instead");
}

} // namespace

void declareFilter(Options& options, const Operation& operation)
{
    options.heading("Filter");
    for (const auto& [parameter, value] : settingsOf(Layer{operation})) {
        const std::string letter = parameter.letter != 0 ? std::string{'-', parameter.letter, ','} : "";
        options.value(letter + flagOf(parameter), placeholderOf(parameter), helpOf(parameter));
    }
    options.value(tonesFlag, "LOW,HIGH[,SOFT]", "Only brightnesses in this range, 0 to 255, with soft ends");
    options.value(selectFlag, "skin|background|none",
                  "Only the skin of each picture's faces, or all but its people");
    options.value("--preset", "NAME", "Start from a preset; `satin-cli presets` lists them");
    options.value("--recipe", "FILE", "Start from a recipe; other options override it");
}

std::optional<Edit> storedEditOf(const Options& options)
{
    options.exclusive("--preset", "--recipe");
    std::optional<Edit> edit;
    options.read("--preset", edit, [](const std::string& name) { return Presets().find(name).edit; });
    options.read("--recipe", edit, readRecipeAlone);
    return edit;
}

Edit editOf(const Options& options, const Operation& operation)
{
    Edit edit = storedEditOf(options).value_or(Edit{{Layer{operation}}});
    for (const auto& [parameter, value] : settingsOf(Layer{operation})) {
        const std::string flag = flagOf(parameter);
        const auto text = options.text(flag);
        if (!text)
            continue;
        Layer& layer = layerFor(flag, edit, operation);
        setFromText(layer, parameter, *text);
        // A number that is typed is meant as it stands.
        if (followsFace(parameter))
            layer.face.reset();
    }
    if (const auto tones = options.text(tonesFlag))
        layerFor(tonesFlag, edit, operation).blend.tones = parseTonalRange(*tones);
    if (const auto selection = options.text(selectFlag)) {
        Layer& layer = layerFor(selectFlag, edit, operation);
        layer.selects = parseSelection(*selection);
        layer.mask = {};
    }
    if (const auto mask = options.text(maskFlag)) {
        if (options.has(selectFlag))
            refuse("give either --select or --mask, since each makes the whole mask");
        layerFor(maskFlag, edit, operation).replaceMask(Mask::named(*mask));
    }
    if (const auto area = options.text(flatAreaFlag))
        layerFor(flatAreaFlag, edit, operation).flatArea = parseRegion(*area);
    return edit;
}

} // namespace satin::cli
