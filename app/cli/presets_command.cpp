#include "base/text.h"
#include "cli/commands.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"
#include "recipes/layer_settings.h"
#include "recipes/presets.h"

#include <algorithm>

namespace satin::cli {
namespace {

/// The options that give the edit, or else what its layers are called.
std::string summaryOf(const Edit& edit)
{
    if (commandFor(edit) != nullptr)
        return joined(flagsOf(edit.layers.front(), FlagStyle::Short), " ");
    std::vector<std::string> names;
    names.reserve(edit.layers.size());
    for (const Layer& layer : edit.layers)
        names.push_back(layer.name.empty() ? std::string(nameOf(layer.operation)) : layer.name);
    std::string summary = names.empty() ? "no layers" : joined(names, " + ");
    // The completions read one preset from each line.
    std::ranges::replace(summary, '\n', ' ');
    return summary;
}

void list(const Presets& presets)
{
    Notes problems;
    std::vector<std::vector<std::string>> rows;
    for (const Preset& preset : presets.list(&problems))
        rows.push_back(
            {preset.name, summaryOf(preset.edit), preset.builtIn ? preset.description.text() : "Your own."});
    print(table(rows));
    for (const Message& problem : problems)
        say(problem.text());
}

} // namespace

ExitStatus run(const PresetsCommand& command)
{
    const Presets presets;
    switch (command.action) {
    case PresetsCommand::Action::List:
        list(presets);
        break;
    case PresetsCommand::Action::Show:
        print(formatRecipe(presets.find(command.name).edit));
        break;
    case PresetsCommand::Action::Save:
        presets.save(command.name, command.edit);
        break;
    case PresetsCommand::Action::Remove:
        presets.remove(command.name);
        break;
    }
    return Done;
}

} // namespace satin::cli
