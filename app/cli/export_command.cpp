#include "cli/commands.h"
#include "cli/json_lines.h"
#include "cli/options.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"
#include "files/reading.h"
#include "files/recipe_files.h"
#include "platform/console.h"
#include "platform/interruption.h"

namespace satin::cli {
namespace {

using Outcome = ItemResult::Outcome;

std::string duration(std::chrono::seconds time)
{
    const auto seconds = time.count();
    if (seconds < 100)
        return std::to_string(seconds) + " s";
    const auto minutes = (seconds + 30) / 60;
    return (minutes < 100 ? std::to_string(minutes)
                          : std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60)) +
           " min";
}

std::string progressLine(const BatchProgress& progress)
{
    std::string line = std::to_string(static_cast<int>(progress.share * 100)) + "%";
    if (progress.total > 1)
        line +=
            ", " + std::to_string(progress.finished) + " of " + std::to_string(progress.total) + " pictures";
    if (progress.timeLeft)
        line += ", " + duration(*progress.timeLeft) + " left";
    return line + "  " + progress.current.filename().string();
}

std::string summaryLine(const BatchSummary& summary, const PassedOver& passedOver, bool overwrites)
{
    std::string line = (summary.cancelled ? "cancelled: " : "") + std::to_string(summary.done) + " done";
    for (const auto& [count, words] :
         {std::pair{summary.skipped, " skipped"},
          {summary.unedited, " unedited"},
          {summary.failed, " failed"},
          {passedOver.unreadable.size() + passedOver.rawFiles.size(), " passed over"},
          {summary.left, " not done"}}) {
        if (count > 0)
            line += ", " + std::to_string(count) + words;
    }
    line += " in " + fixed(summary.elapsed.count() / 1000, 1) + " s";
    if (summary.left == 0 || summary.done + summary.skipped == 0)
        return line;
    return line + (overwrites ? "; run the same command again to resume" : "; add --skip-existing to resume");
}

/// What each `auto` came to.
Notes measurementsOf(const ItemResult& result)
{
    Notes notes;
    for (std::size_t index = 0; index < result.edit.layers.size(); ++index) {
        for (const auto& [parameter, value] : settingsOf(result.edit.layers[index].operation)) {
            if (valueOf(result.requested.layers[index].operation, parameter.key).has_value() || !value)
                continue;
            const Message note = Message::verbatim("the noise suggests a " + std::string(parameter.key) +
                                                   " of " + parameter.format(value));
            notes.push_back(result.edit.layers.size() > 1 ? aboutLayer(index, note) : note);
        }
    }
    return notes;
}

void report(const ExportCommand& command, const ItemResult& result, bool alone)
{
    if (result.error) {
        complain(withOverwriteAdvice(*result.error, ", or --skip-existing"));
        return;
    }
    const std::string name = inputName(result.item.input) + ": ";
    for (const Message& note : result.notes)
        say(name + withOptionAdvice(note));
    if (command.json) {
        print(jsonLine(result));
        return;
    }
    for (const Message& note : measurementsOf(result))
        say(name + note.text());
    if (!alone)
        return;
    if (result.outcome == Outcome::Skipped)
        say(name + "skipped, as " + result.item.output.string() + " exists");
    else if (result.outcome == Outcome::Unedited)
        say(name + "skipped as unedited" +
            (result.notes.empty() ? ": there is no " + sidecarOf(result.item.input).string() : "") +
            "; give --recipe or --preset to edit it");
    else if (isWatched())
        say("wrote " + result.item.output.string() + "; rendering took " +
            fixed(result.report.wall.count(), 0) + " ms on " + result.device.name);
}

/// Found out before any work, like everything else that is wrong with a command.
void checkOutputs(const ExportCommand& command, const std::vector<BatchItem>& items)
{
    if (command.files.output == "-" && platform::isTerminal(platform::Stream::Output))
        refuse("standard output is a terminal; send the picture to a file or a pipe");
    const BatchOptions& options = command.options;
    if (options.recipe.empty())
        return;
    if (formatOfExtension(options.recipe.extension().string()))
        refuse(options.recipe.string() + ": a recipe is not a picture; end its name with .json");
    if (options.usesSidecars && items.size() > 1)
        refuse("--save-recipe writes one edit, but each of these pictures has its own");
    if (options.skipExisting && isNameTaken(options.recipe))
        return;
    try {
        // A recipe is staged and dropped, which also finds a mask that it cannot name.
        OutputSet trial;
        stageRecipe(trial, options.recipe, options.edit,
                    {options.write.overwrite, items.front().makesFolders});
    } catch (const Error& error) {
        throw withOverwriteAdvice(error, ", or --skip-existing");
    }
}

} // namespace

ExitStatus run(const ExportCommand& command, DeviceOpening& device)
{
    PassedOver passedOver;
    BatchRequest request = command.files;
    const EditStore store(command.options.dataFolder);
    if (command.options.usesSidecars)
        request.getsResult = [&store](const std::filesystem::path& input) {
            return !store.find(input).empty();
        };
    const std::vector<BatchItem> items = planBatch(request, &passedOver);
    checkOutputs(command, items);
    const platform::Interruption interruption;
    device.start(command.device);

    const bool alone = items.size() == 1;
    ExitStatus status = Done;
    std::optional<Error> printingError;
    const BatchObserver observer{
        .finished =
            [&](const ItemResult& result) {
                if (result.error)
                    status = alone ? statusOf(*result.error) : Failed;
                try {
                    report(command, result, alone);
                } catch (const Error& error) {
                    printingError = error;
                }
            },
        .progress = [](const BatchProgress& progress) { showProgress(progressLine(progress)); },
        .expects = [&](std::int64_t work) { device.expect(work); },
    };
    const BatchSummary summary = runBatch([&]() -> Backend& { return device.backend(); }, items,
                                          command.options, observer, interruption.token());
    showProgress({});

    // Ctrl+C may reach a worker too, and then its device's failure is no news.
    if (const auto& error = summary.error ? summary.error : printingError; error && !summary.cancelled) {
        complain(*error);
        status = statusOf(*error);
    }
    const Notes omissions = passedOver.notes();
    for (const Message& note : omissions)
        say(note.text());
    if (alone && summary.cancelled)
        say("cancelled; nothing was written");
    else if ((!alone || !omissions.empty()) && (summary.left < items.size() || summary.cancelled))
        say(summaryLine(summary, passedOver, command.options.write.overwrite));
    return status;
}

} // namespace satin::cli
