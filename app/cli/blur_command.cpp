#include "cli/commands.h"
#include "cli/interruption.h"
#include "cli/json_lines.h"
#include "cli/plain_text.h"
#include "cli/terminal.h"
#include "io/output_file.h"
#include "io/reading.h"

namespace satin::cli {
namespace {

using Outcome = io::ItemResult::Outcome;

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

std::string progressLine(const io::BatchProgress& progress)
{
    std::string line = std::to_string(static_cast<int>(progress.share * 100)) + "%";
    if (progress.total > 1)
        line +=
            ", " + std::to_string(progress.finished) + " of " + std::to_string(progress.total) + " images";
    if (progress.timeLeft)
        line += ", " + duration(*progress.timeLeft) + " left";
    return line + "  " + progress.current.filename().string();
}

std::string summaryLine(const io::BatchSummary& summary)
{
    std::string line = (summary.cancelled ? "cancelled: " : "") + std::to_string(summary.done) + " done";
    for (const auto& [count, words] :
         {std::pair{summary.skipped, " skipped"}, {summary.failed, " failed"}, {summary.left, " not done"}}) {
        if (count > 0)
            line += ", " + std::to_string(count) + words;
    }
    line += " in " + fixed(summary.elapsed.count() / 1000, 1) + " s";
    return summary.left > 0 && summary.done + summary.skipped > 0 ? line + "; add --skip-existing to resume"
                                                                  : line;
}

void report(const BlurCommand& command, const io::ItemResult& result, bool alone)
{
    if (result.error) {
        complain(*result.error);
        return;
    }
    const std::string name = io::inputName(result.item.input) + ": ";
    for (const std::string& note : textsOf(result.notes))
        say(name + note);
    if (command.json) {
        print(jsonLine(result));
    } else if (result.outcome == Outcome::Skipped) {
        if (alone)
            say(name + "skipped, as " + result.item.output.string() + " exists");
    } else {
        if (command.options.recipe.autoThreshold)
            say(name + "the noise suggests a threshold of " +
                formatThreshold(result.settings.blur.thresholdTenths));
        if (alone && isWatched())
            say("wrote " + result.item.output.string() + "; the blur took " +
                fixed(result.report.wall.count(), 0) + " ms on " + result.device.name);
    }
}

/// Found out before any work, like everything else that is wrong with a command.
void checkOutputs(const BlurCommand& command, bool makesFolders)
{
    if (command.files.output == "-" && isatty(STDOUT_FILENO) != 0)
        throw Error(Error::Kind::Usage, "standard output is a terminal; send the image to a file or a pipe");
    const io::BatchOptions& options = command.options;
    if (command.recipeOutput.empty())
        return;
    if (io::formatOfExtension(command.recipeOutput.extension().string()))
        throw Error(Error::Kind::Usage,
                    command.recipeOutput.string() + ": a recipe is not an image; end its name with .json");
    if (options.write.overwrite || !io::isNameTaken(command.recipeOutput))
        io::checkWritable(command.recipeOutput, makesFolders);
    else if (!options.skipExisting)
        io::refuseTakenName(command.recipeOutput, options.adviceWhenTaken);
}

} // namespace

ExitStatus run(const BlurCommand& command, DeviceOpening& device)
{
    const std::vector<io::BatchItem> items = io::planBatch(command.files);
    checkOutputs(command, items.front().makesFolders);
    const Interruption interruption;
    device.start(command.device);

    const bool alone = items.size() == 1;
    ExitStatus status = Done;
    std::optional<Error> printingError;
    const io::BatchObserver observer{
        .finished =
            [&](const io::ItemResult& result) {
                if (result.error)
                    status = alone ? statusOf(*result.error) : Failed;
                try {
                    report(command, result, alone);
                } catch (const Error& error) {
                    printingError = error;
                }
            },
        .progress = [](const io::BatchProgress& progress) { showProgress(progressLine(progress)); },
    };
    const io::BatchSummary summary = io::runBatch([&]() -> Backend& { return device.backend(); }, items,
                                                  command.options, observer, interruption.token());
    showProgress({});

    // Ctrl+C may reach a worker too, and then its device's failure is no news.
    if (const auto& error = summary.error ? summary.error : printingError; error && !summary.cancelled) {
        complain(*error);
        status = statusOf(*error);
    }
    if (alone && summary.cancelled)
        say("cancelled; nothing was written");
    else if (!alone && (summary.left < items.size() || summary.cancelled))
        say(summaryLine(summary));
    const bool keepsOldRecipe = command.options.skipExisting && io::isNameTaken(command.recipeOutput);
    if (!command.recipeOutput.empty() && summary.done > 0 && !keepsOldRecipe)
        io::writeRecipe(command.recipeOutput, command.options.recipe);
    return status;
}

} // namespace satin::cli
