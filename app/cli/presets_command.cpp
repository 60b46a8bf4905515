#include "cli/commands.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"
#include "io/presets.h"

namespace satin::cli {
namespace {

/// The options that give these settings, defaults left out.
std::string asOptions(const io::Recipe& recipe)
{
    using std::to_string;
    const Settings& settings = recipe.settings;
    const Settings usual;
    std::string text = "-r " + to_string(settings.blur.radius) + " -t " +
                       (recipe.autoThreshold ? "auto" : formatThreshold(settings.blur.thresholdTenths));
    if (settings.amount != usual.amount)
        text += " --amount " + to_string(settings.amount);
    if (settings.mode != usual.mode)
        text.append(" --mode ").append(nameOf(settings.mode));
    if (settings.passes != usual.passes)
        text += " --passes " + to_string(settings.passes);
    if (const TonalRange tones = settings.tones; !tones.coversAll())
        text += " --tones " + to_string(tones.low) + "," + to_string(tones.high) + "," +
                to_string(tones.softness);
    return text;
}

void list(const io::Presets& presets)
{
    io::Notes problems;
    std::vector<std::vector<std::string>> rows;
    for (const io::Preset& preset : presets.list(&problems))
        rows.push_back(
            {preset.name, asOptions(preset.recipe), preset.builtIn ? preset.description : "Your own."});
    print(table(rows));
    for (const std::string& problem : textsOf(problems))
        say(problem);
}

} // namespace

ExitStatus run(const PresetsCommand& command)
{
    const io::Presets presets;
    switch (command.action) {
    case PresetsCommand::Action::List:
        list(presets);
        break;
    case PresetsCommand::Action::Show:
        print(io::formatRecipe(presets.find(command.name).recipe));
        break;
    case PresetsCommand::Action::Save:
        presets.save(command.name, command.recipe);
        break;
    case PresetsCommand::Action::Remove:
        presets.remove(command.name);
        break;
    }
    return Done;
}

} // namespace satin::cli
