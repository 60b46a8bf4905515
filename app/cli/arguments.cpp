// The subcommands and their options, and what each combination of them asks for.

#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/edit_options.h"
#include "cli/histogram_plot.h"
#include "recipes/layer_settings.h"

#include <algorithm>

namespace satin::cli {
namespace {

void declareInterpretation(Options& options)
{
    options.value("--range", "LOW,HIGH|type",
                  "The values that count as black and white, in the file's own units");
    options.value("--planes", "colours|pages", "What the three planes of a FITS cube are");
}

Interpretation interpretationOf(const Options& options, Interpretation interpretation = {})
{
    if (const auto range = options.text("--range"))
        parseRangeInto(interpretation, *range);
    options.read("--planes", interpretation.planes, parsePlanes);
    return interpretation;
}

void declareShared(Options& options)
{
    options.flag("-R,--recursive", "Go into the folders inside folders");
    options.flag("--raw", "Take the camera raw files in folders too, in place of their JPEG twins");
    options.value("--exposure", "STOPS", "Make raw files brighter or darker, -5 to 5 (default 0)");
    options.value("--white-balance", "W", "For raw files: camera (default), auto, or KELVIN[,TINT]");
    declareInterpretation(options);
    options.value("--device", "D", "auto (default), gpu, cpu, builtin, all, an id, or part of a name");
    options.flag("--json", "Print one JSON object for each picture");
}

/// A subcommand that exports pictures, with the options that come before those of its edit.
Options exportingSubcommand(Parser& parser, const std::string& name, const std::string& description)
{
    Options options = parser.subcommand(name, " IN... -o OUT [OPTIONS]", description);
    options.value("-o,--output", "OUT",
                  "A file, a folder (existing, or ending in /), or - for standard output");
    declareShared(options);
    return options;
}

void declareOutput(Options& options)
{
    options.heading("Output");
    options.flag("--overwrite", "Replace existing files");
    options.flag("--skip-existing", "Pass over pictures whose result exists, to resume a batch");
    options.value("--format", "EXT", "png, jpg, tif, webp, avif, jxl, bmp, pnm or fits");
    options.value("--quality", "Q|original",
                  "1 to 100, for JPEG, WebP, AVIF and JPEG XL; or coded as the original");
    options.value("--depth", "8|16", "Bits a sample (default: the input's)");
    options.value(precisionFlag, "16|file", "Work at 16 bits on an 8-bit file, and dither an 8-bit result");
    options.value("--border", "repeat|wrap", "wrap joins opposite edges, for tiling textures and panoramas");
    options.flag("--strip", "Leave out all metadata but what is needed to read the picture");
    options.flag("--no-location", "Leave out where the picture was taken, and keep the copyright");
    options.value("--resize", "PIXELS", "The result's longer side; it never enlarges");
    options.flag("--keep-location", "Keep the place and serial numbers in a result that is made smaller");
    options.flag("--srgb", "Convert the colours to sRGB");
    options.value("--name", "PATTERN", "The results' names in a folder, such as {name}-web or trip-{number}");
    options.flag("--keep-dates", "Give each result the file dates of its input");
    options.value("--detail", "FILE", "Also write the 16-bit detail layer, for frequency separation");
    options.value("--save-mask", "FILE", "Also write the mask as used, as a grey picture");
    options.value("--save-recipe", "FILE", "Also write the edit as a recipe");
}

Options declareOperation(Parser& parser, const OperationCommand& command)
{
    Options options = exportingSubcommand(parser, std::string(command.name), std::string(command.summary));
    declareFilter(options, command.operation);
    options.value(maskFlag, "FILE", "A grey picture of the same size, white for the full effect");
    options.value(flatAreaFlag, "X,Y,W,H", "Measure the noise in this rectangle, which has no texture");
    declareOutput(options);
    return options;
}

Options declareApply(Parser& parser)
{
    Options options =
        exportingSubcommand(parser, "apply", "Apply a recipe, a preset, or each picture's own sidecar");
    options.heading("Edit (with neither, the sidecar photo.jpg.satin for photo.jpg)");
    options.value("--recipe", "FILE", "A recipe or a sidecar, for every picture");
    options.value("--preset", "NAME", "A preset; `satin-cli presets` lists them");
    options.value("--strength", "PERCENT", "Scale the amount of each of its layers, 0 to 100 (default 100)");
    declareOutput(options);
    return options;
}

/// `operation` is null for `apply`.
ExportCommand exportCommand(const Options& options, const Operation* operation)
{
    ExportCommand command;
    command.files.inputs = options.inputs(true);
    options.exclusive("--overwrite", "--skip-existing");
    BatchOptions& batch = command.options;
    batch.resumes = true;
    if (const auto edit = operation != nullptr ? editOf(options, *operation) : storedEditOf(options))
        batch.edit = *edit;
    else if (std::ranges::count(command.files.inputs, "-") > 0)
        refuse("standard input has no sidecar; give --recipe or --preset");
    else
        batch.usesSidecars = true;
    if (const auto strength = options.text("--strength")) {
        if (batch.usesSidecars)
            refuse("--strength needs --recipe or --preset");
        const int percent = Blend::amountParameter().parse(*strength).value();
        for (Layer& layer : batch.edit.layers)
            layer.blend.amount = (layer.blend.amount * percent + 50) / 100;
    }
    options.read(precisionFlag, batch.precision, parsePrecision);
    options.read("--border", batch.border, parseBorder);
    options.read("--exposure", batch.exposure, parseExposure);
    options.read("--white-balance", batch.whiteBalance, parseWhiteBalance);
    batch.interpretation = interpretationOf(options);
    batch.write.codesAsOriginal = isSameName(options.text("--quality").value_or(""), "original");
    if (!batch.write.codesAsOriginal)
        options.read("--quality", batch.write.quality, parseQuality);
    options.read("--depth", batch.write.depth, parseDepth);
    batch.write.strip = options.has("--strip");
    options.read("--resize", batch.web.longerSide, parseLongerSide);
    batch.web.convertsToSrgb = options.has("--srgb");
    options.exclusive("--no-location", "--keep-location");
    options.exclusive("--strip", "--keep-location");
    if (options.has("--no-location") || options.has("--keep-location"))
        batch.web.location = options.has("--no-location") ? Location::Dropped : Location::Kept;
    batch.keepsDates = options.has("--keep-dates");
    if (options.has("--detail"))
        checkDetailAllows(batch.web);
    batch.write.overwrite = options.has("--overwrite");
    batch.skipExisting = options.has("--skip-existing");

    if (!options.has("--output"))
        refuse("say where the result goes, with -o FILE or -o FOLDER/");
    command.files.output = *options.text("--output");
    // Where the shell has sent it to a file, this name would lead to a file that exists already.
    if (command.files.output == "/dev/stdout" && !options.has("--json"))
        command.files.output = "-";
    command.files.extension = options.text("--format").value_or("");
    command.files.namePattern = options.text("--name").value_or("");
    command.files.recursive = options.has("--recursive");
    command.files.takesRaw = options.has("--raw");
    command.files.takesEditedRaw = batch.usesSidecars;
    command.files.detail = options.text("--detail").value_or("");
    command.files.mask = options.text("--save-mask").value_or("");
    batch.recipe = options.text("--save-recipe").value_or("");
    command.device = options.text("--device").value_or(command.device);
    command.json = options.has("--json");
    if (command.files.output == "-" && (command.json || batch.recipe == "-"))
        refuse("standard output cannot carry both the picture and JSON; give -o a file");
    return command;
}

void declareStats(Options& options)
{
    options.value("--weights", "W", "rec709 (default), rec601, or any X,Y,Z for red, green and blue");
    options.value("--region", "X,Y,W,H", "Measure this rectangle only");
    options.value(maskFlag, "FILE", "Measure only where this grey picture is at least half white");
    options.flag("--linear", "Also measure linear light: its mean, log-average and range in stops");
    options.value("--scale", "255|file", "255 gives levels on the scale of the threshold, at any depth");
    options.flag("--pages", "Measure every page of a stack, and not only the first");
    declareShared(options);
    options.flag("--csv", "Print one CSV row for each picture");
    options.value("--plot", "FILE", "Also draw one picture's histogram, as PNG, SVG or PDF");
    options.flag("--overwrite", "Replace an existing plot");
}

StatsCommand statsCommand(const Options& options)
{
    using Style = StatsCommand::Style;
    StatsCommand command{.inputs = options.inputs(true),
                         .listing = {options.has("--recursive"), options.has("--raw")},
                         .measuresEveryPage = options.has("--pages")};
    options.read("--exposure", command.development.exposure, parseExposure);
    options.read("--white-balance", command.development.whiteBalance, parseWhiteBalance);
    options.exclusive("--json", "--csv");
    options.read("--weights", command.settings.weights, Weights::parse);
    options.read("--region", command.settings.region, parseRegion);
    command.settings.linear = options.has("--linear");
    command.device = options.text("--device").value_or(command.device);
    command.style = options.has("--json") ? Style::Json : options.has("--csv") ? Style::Csv : Style::Table;
    const std::string scale = options.text("--scale").value_or("file");
    command.usesSliderScale = scale == "255";
    if (!command.usesSliderScale && !isSameName(scale, "file"))
        refuse("the scale must be 255 or file, not \"" + scale + "\"");
    // Only the threshold's scale depends on how much of their type the numbers fill.
    command.interpretation = interpretationOf(options, {.keepsTypeRange = !command.usesSliderScale});
    command.mask = options.text(maskFlag).value_or("");
    command.plot = options.text("--plot").value_or("");
    command.overwritesPlot = options.has("--overwrite");
    options.exclusive("--plot", "--pages");
    if (!command.plot.empty())
        checkPlotName(command.plot);
    return command;
}

CompareCommand compareCommand(const Options& options)
{
    const std::vector<std::filesystem::path> inputs = options.arguments();
    if (inputs.size() != 2)
        refuse("name two pictures to compare; see `satin-cli compare --help`");
    CompareCommand command{.first = inputs[0], .second = inputs[1], .json = options.has("--json")};
    command.interpretation = interpretationOf(options, {.keepsTypeRange = true});
    return command;
}

void declarePresets(Options& options)
{
    options.value("--show", "NAME", "Print a preset as a recipe");
    options.value("--save", "NAME", "Keep the settings below as a preset of your own");
    options.value("--remove", "NAME", "Remove a preset of your own");
    declareFilter(options, SurfaceBlur{});
}

PresetsCommand presetsCommand(const Options& options)
{
    using Action = PresetsCommand::Action;
    options.exclusive("--show", "--save");
    options.exclusive("--show", "--remove");
    options.exclusive("--save", "--remove");
    const Edit edit = editOf(options, SurfaceBlur{});
    if (const auto name = options.text("--save"))
        return {Action::Save, *name, edit};
    if (edit != Edit{{Layer{SurfaceBlur{}}}})
        refuse("filter settings are used only with --save NAME");
    if (const auto name = options.text("--remove"))
        return {Action::Remove, *name};
    if (const auto name = options.text("--show"))
        return {Action::Show, *name};
    return {};
}

} // namespace

Command parseArguments(std::vector<std::string> arguments)
{
    Parser parser("Satin: denoising, Photoshop-style Surface Blur and luminance statistics.",
                  "Example: satin-cli blur photo.jpg -o smooth.jpg -r 7 -t 15\n`satin-cli COMMAND --help` "
                  "lists a command's options.");
    std::vector<std::pair<Options, const Operation*>> exporting;
    for (const OperationCommand& command : operationCommands())
        exporting.emplace_back(declareOperation(parser, command), &command.operation);
    exporting.emplace_back(declareApply(parser), nullptr);
    Options stats =
        parser.subcommand("stats", " IN... [OPTIONS]", "Measure the luminance of files or folders");
    declareStats(stats);
    Options compare = parser.subcommand("compare", " A B [OPTIONS]",
                                        "Give the PSNR, SSIM and largest difference of two pictures");
    declareInterpretation(compare);
    compare.flag("--json", "Print one JSON object");
    Options devices = parser.subcommand("devices", " [--json]", "List the devices that can do the work");
    devices.flag("--json", "Print one JSON object for each device");
    const Options doctor =
        parser.subcommand("doctor", "", "Test OpenCL, and say how to fix what does not work");
    Options benchmark = parser.subcommand("benchmark", " [--device D] [--json]",
                                          "Time each device, and keep its fastest kernels");
    benchmark.value("--device", "D", "all (default), gpu, cpu, builtin, an id, or part of a name");
    benchmark.flag("--json", "Print one JSON object for each device");
    Options presets = parser.subcommand("presets", " [OPTIONS]", "List, show, save and remove presets");
    declarePresets(presets);

    if (const auto text = parser.parse(std::move(arguments)))
        return PrintCommand{*text};
    for (const auto& [options, operation] : exporting) {
        if (options.chosen())
            return exportCommand(options, operation);
    }
    if (stats.chosen())
        return statsCommand(stats);
    if (compare.chosen())
        return compareCommand(compare);
    if (benchmark.chosen()) {
        benchmark.inputs(false);
        return BenchmarkCommand{benchmark.text("--device").value_or(BenchmarkCommand().choice),
                                benchmark.has("--json")};
    }
    (devices.chosen() ? devices : doctor.chosen() ? doctor : presets).inputs(false);
    if (devices.chosen())
        return DevicesCommand{devices.has("--json")};
    if (doctor.chosen())
        return DoctorCommand{};
    return presetsCommand(presets);
}

} // namespace satin::cli
