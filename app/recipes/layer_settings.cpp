#include "recipes/layer_settings.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/text.h"
#include "picture/value_range.h"

#include <algorithm>

namespace satin {
namespace {

bool isAmount(const Parameter& parameter)
{
    return &parameter == &Blend::amountParameter();
}

} // namespace

std::vector<Setting> settingsOf(const Layer& layer)
{
    std::vector<Setting> all = settingsOf(layer.operation);
    all.push_back({Blend::amountParameter(), layer.blend.amount});
    std::vector<Setting> ordered;
    for (const bool main : {true, false})
        std::ranges::copy_if(all, std::back_inserter(ordered),
                             [&](const Setting& setting) { return setting.parameter.isMain == main; });
    return ordered;
}

void setFromText(Layer& layer, const Parameter& parameter, std::string_view text)
{
    const Parameter::Value value = parameter.parse(text);
    if (isAmount(parameter))
        layer.blend.amount = value.value();
    else
        setValue(layer.operation, parameter.key, value);
}

std::string flagOf(const Parameter& parameter)
{
    std::string flag = "--" + std::string(parameter.key);
    std::ranges::replace(flag, '_', '-');
    return flag;
}

std::vector<std::string> flagsOf(const Layer& layer, FlagStyle style)
{
    std::vector<std::string> words;
    for (const auto& [parameter, value] : settingsOf(layer)) {
        if (value == parameter.standard && (!parameter.isMain || isAmount(parameter) || value == 0))
            continue;
        const bool isShort = style == FlagStyle::Short && parameter.letter != 0;
        words.push_back(isShort ? std::string{'-', parameter.letter} : flagOf(parameter));
        words.push_back(parameter.format(value));
    }
    if (!layer.blend.tones.coversAll())
        words.insert(words.end(), {tonesFlag, formatTonalRange(layer.blend.tones)});
    if (!layer.mask.file().empty())
        words.insert(words.end(), {maskFlag, argumentOf(layer.mask.file())});
    if (layer.awaitsMask())
        words.insert(words.end(), {selectFlag, nameOf(layer.selects)});
    if (layer.flatArea)
        words.insert(words.end(), {flatAreaFlag, formatRegion(*layer.flatArea)});
    return words;
}

std::string formatRegion(Rect region)
{
    using std::to_string;
    return joined(
        {to_string(region.x), to_string(region.y), to_string(region.width), to_string(region.height)}, ",");
}

Precision parsePrecision(std::string_view text)
{
    if (parseSteps(text) == 16)
        return Precision::Sixteen;
    if (isSameName(text, "file"))
        return Precision::Source;
    throw Error(Error::Kind::Usage,
                Message("precision-value",
                        "the precision must be 16, or file for each picture's own depth, not \"%1\"", text));
}

const char* nameOf(AutoMask selection)
{
    return std::array{"none", "skin", "background"}.at(static_cast<std::size_t>(selection));
}

AutoMask parseSelection(std::string_view text)
{
    for (const AutoMask selection : {AutoMask::None, AutoMask::Skin, AutoMask::Background}) {
        if (isSameName(text, nameOf(selection)))
            return selection;
    }
    throw Error(
        Error::Kind::Usage,
        Message("selection-value", "the selection must be skin, background or none, not \"%1\"", text));
}

Border parseBorder(std::string_view text)
{
    return static_cast<Border>(Edit::borderParameter().parse(text).value());
}

int parseExposure(std::string_view text)
{
    return Edit::exposureParameter().parse(text).value();
}

std::vector<std::string> flagsOf(const Edit& edit)
{
    std::vector<std::string> flags;
    if (edit.precision == Precision::Sixteen)
        flags = {precisionFlag, "16"};
    for (const auto& [parameter, value] : {std::pair{Edit::borderParameter(), static_cast<int>(edit.border)},
                                           {Edit::exposureParameter(), edit.development.exposure}}) {
        if (value != parameter.standard)
            flags.insert(flags.end(), {flagOf(parameter), parameter.format(value)});
    }
    if (edit.development.whiteBalance != WhiteBalance())
        flags.insert(flags.end(), {"--white-balance", formatWhiteBalance(edit.development.whiteBalance)});
    for (const auto& [key, value] : settingsOf(edit.interpretation))
        flags.insert(flags.end(), {"--" + key, value});
    return flags;
}

std::string argumentOf(const std::filesystem::path& path)
{
    return (path.string().starts_with('-') ? "." / path : path).string();
}

std::vector<std::size_t> layersWith(const Operation& kind, const Edit& edit)
{
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < edit.layers.size(); ++index) {
        if (edit.layers[index].operation.index() == kind.index())
            places.push_back(index);
    }
    return places;
}

std::span<const OperationCommand> operationCommands()
{
    static const std::vector<OperationCommand> commands{
        {"blur", SurfaceBlur{}, "Smooth surfaces and keep edges, in files or folders"},
        {"denoise", Denoise{}, "Remove the noise that is measured in each picture"},
    };
    return commands;
}

const OperationCommand* commandFor(const Edit& edit)
{
    if (edit.layers.size() != 1 || !edit.layers.front().visible)
        return nullptr;
    // No flag makes settings follow the face, or keeps a blur inside a mask from a file.
    if (const Layer& layer = edit.layers.front();
        (layer.awaitsMask() && layer.face) || layer.staysInsideMask())
        return nullptr;
    for (const OperationCommand& command : operationCommands()) {
        if (!layersWith(command.operation, edit).empty())
            return &command;
    }
    return nullptr;
}

} // namespace satin
