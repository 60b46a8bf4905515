// The only user of CLI11. It sorts the arguments into texts; the engine's own parsers then check each value,
// so that a flag, a recipe and the window give the same message.

#include "base/text.h"
#include "cli/commands.h"
#include "io/presets.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace satin::cli {
namespace {

/// Inputs are not declared to CLI11, which would split a name in square brackets into a list.
class UsageFormatter final : public CLI::Formatter {
public:
    explicit UsageFormatter(std::string usage) : m_usage(std::move(usage)) { column_width(32); }

    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override
    {
        return "\nUsage: satin-cli " + m_usage + "\n";
    }
    std::string make_option_opts(const CLI::Option* option) const override
    {
        return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
    }

private:
    std::string m_usage;
};

[[noreturn]] void refuse(const std::string& message)
{
    throw Error(Error::Kind::Usage, message);
}

/// One subcommand's options: declared, and after parsing looked up by name.
class Options {
public:
    Options(CLI::App& program, const std::string& name, const std::string& usage,
            const std::string& description)
        : m_app(program.add_subcommand(name, description))
    {
        m_app->formatter(std::make_shared<UsageFormatter>(name + usage))->allow_extras();
    }

    void heading(std::string text) { m_heading = std::move(text); }

    void value(const std::string& names, const std::string& placeholder, const std::string& description)
    {
        m_app->add_option(names)
            ->description(description)
            ->type_name(placeholder)
            ->group(m_heading)
            ->take_last();
    }

    void flag(const std::string& names, const std::string& description)
    {
        m_app->add_flag(names, description)->disable_flag_override()->group(m_heading);
    }

    bool chosen() const { return m_app->parsed(); }
    bool has(const std::string& name) const { return m_app->count(name) > 0; }

    std::optional<std::string> text(const std::string& name) const
    {
        if (!has(name))
            return std::nullopt;
        // An unset shell variable must not pass for a default, nor make the next option into a file's name.
        const std::string& given = m_app->get_option(name)->results().back();
        if (given.empty())
            refuse(name + " needs a value, and got an empty one");
        if (given.starts_with("--") && m_app->get_option_no_throw(given) != nullptr)
            refuse(name + " needs a value, and got the option " + given);
        return given;
    }

    /// Sets `target` to what `parse` makes of the option, if it was given.
    template <typename Target, typename Parse>
    void read(const std::string& name, Target& target, const Parse& parse) const
    {
        if (const auto given = text(name))
            target = parse(*given);
    }

    void exclusive(const std::string& first, const std::string& second) const
    {
        if (has(first) && has(second))
            refuse(first + " and " + second + " cannot be used together");
    }

    /// The arguments that belong to no option. `literal` are those after `--`.
    std::vector<std::filesystem::path> inputs(const std::vector<std::string>& literal, bool wanted) const
    {
        std::vector<std::filesystem::path> paths;
        const std::string help = "see `satin-cli " + m_app->get_name() + " --help`";
        const std::string dashAdvice =
            help + (wanted ? ", and write ./ before a name that starts with a dash" : "");
        for (const std::string& word : m_app->remaining()) {
            if (word.starts_with('-') && word != "-")
                refuse(("there is no option " + word + "; ").append(dashAdvice));
            paths.emplace_back(word);
        }
        paths.insert(paths.end(), literal.begin(), literal.end());
        if (wanted && paths.empty())
            refuse("name at least one image or folder; " + help);
        if (!wanted && !paths.empty())
            refuse("\"" + paths.front().string() + "\" was not expected; " + help);
        return paths;
    }

private:
    CLI::App* m_app;
    std::string m_heading = "Options";
};

void declareSettings(Options& options)
{
    options.heading("Filter");
    options.value("-r,--radius", "R", "Reach of the blur in pixels, 1 to 100 (default 5)");
    options.value("-t,--threshold", "T", "Differences to smooth, 0.1 to 255 levels, or auto (default 15)");
    options.value("--amount", "PERCENT", "Strength, 0 to 100 (default 100)");
    options.value("--mode", "rgb|luma|chroma", "Smooth every channel, brightness alone, or colour alone");
    options.value("--passes", "N", "Apply the filter 1 to 5 times (default 1)");
    options.value("--tones", "LOW,HIGH[,SOFT]", "Only brightnesses in this range, 0 to 255, with soft ends");
    options.value("--preset", "NAME", "Start from a preset; `satin-cli presets` lists them");
    options.value("--recipe", "FILE", "Start from a recipe; other options override it");
}

io::Recipe recipeOf(const Options& options)
{
    options.exclusive("--preset", "--recipe");
    io::Recipe recipe;
    options.read("--preset", recipe, [](const std::string& name) { return io::Presets().find(name).recipe; });
    options.read("--recipe", recipe, io::readRecipe);
    Settings& settings = recipe.settings;
    options.read("--radius", settings.blur.radius, parseRadius);
    if (const auto threshold = options.text("--threshold"))
        io::setThreshold(recipe, *threshold);
    options.read("--amount", settings.amount, parseAmount);
    options.read("--mode", settings.mode, parseMode);
    options.read("--passes", settings.passes, parsePasses);
    options.read("--tones", settings.tones, parseTonalRange);
    return recipe;
}

void declareShared(Options& options)
{
    options.flag("-R,--recursive", "Go into the folders inside folders");
    options.value("--device", "D", "auto (default), gpu, cpu, builtin, all, an id, or part of a name");
    options.flag("--json", "Print one JSON object for each image");
}

void declareBlur(Options& options)
{
    options.value("-o,--output", "OUT",
                  "A file, a folder (existing, or ending in /), or - for standard output");
    declareShared(options);
    declareSettings(options);
    options.value("--mask", "FILE", "A grey image of the same size, white for the full effect");
    options.heading("Output");
    options.flag("--overwrite", "Replace existing files");
    options.flag("--skip-existing", "Pass over images whose result exists, to resume a batch");
    options.value("--format", "EXT", "png, jpg, tif, webp, avif, jxl, bmp or pnm");
    options.value("--quality", "Q", "1 to 100, for JPEG, WebP, AVIF and JPEG XL");
    options.value("--depth", "8|16", "Bits a sample (default: the input's)");
    options.flag("--strip", "Leave out all metadata but the colour profile");
    options.value("--detail", "FILE", "Also write the 16-bit detail layer, for frequency separation");
    options.value("--save-recipe", "FILE", "Also write these settings as a recipe");
}

BlurCommand blurCommand(const Options& options, const std::vector<std::string>& literal)
{
    BlurCommand command;
    command.files.inputs = options.inputs(literal, true);
    options.exclusive("--overwrite", "--skip-existing");
    io::BatchOptions& batch = command.options;
    batch.recipe = recipeOf(options);
    options.read("--mask", batch.recipe.mask, std::identity());
    options.read("--quality", batch.write.quality, io::parseQuality);
    options.read("--depth", batch.write.depth, io::parseDepth);
    batch.write.strip = options.has("--strip");
    batch.write.overwrite = options.has("--overwrite");
    batch.skipExisting = options.has("--skip-existing");
    batch.adviceWhenTaken = "; add --overwrite to replace it, or --skip-existing";

    if (!options.has("--output"))
        refuse("say where the result goes, with -o FILE or -o FOLDER/");
    command.files.output = *options.text("--output");
    // Where the shell has sent it to a file, this name would lead to a file that exists already.
    if (command.files.output == "/dev/stdout" && !options.has("--json"))
        command.files.output = "-";
    command.files.extension = options.text("--format").value_or("");
    command.files.recursive = options.has("--recursive");
    command.files.detail = options.text("--detail").value_or("");
    command.recipeOutput = options.text("--save-recipe").value_or("");
    command.device = options.text("--device").value_or(command.device);
    command.json = options.has("--json");
    if (command.files.output == "-" && (command.json || command.recipeOutput == "-"))
        refuse("standard output cannot carry both the image and JSON; give -o a file");
    return command;
}

void declareStats(Options& options)
{
    options.value("--weights", "W", "rec709 (default), rec601, or any X,Y,Z for red, green and blue");
    options.value("--region", "X,Y,W,H", "Measure this rectangle only");
    options.flag("--linear", "Also give the mean of linear light, from 0 to 1");
    declareShared(options);
    options.flag("--csv", "Print one CSV row for each image");
}

StatsCommand statsCommand(const Options& options, const std::vector<std::string>& literal)
{
    using Style = StatsCommand::Style;
    StatsCommand command{.inputs = options.inputs(literal, true), .recursive = options.has("--recursive")};
    options.exclusive("--json", "--csv");
    options.read("--weights", command.settings.weights, Weights::parse);
    options.read("--region", command.settings.region, parseRegion);
    command.settings.linear = options.has("--linear");
    command.device = options.text("--device").value_or(command.device);
    command.style = options.has("--json") ? Style::Json : options.has("--csv") ? Style::Csv : Style::Table;
    return command;
}

void declarePresets(Options& options)
{
    options.value("--show", "NAME", "Print a preset as a recipe");
    options.value("--save", "NAME", "Keep the settings below as a preset of your own");
    options.value("--remove", "NAME", "Remove a preset of your own");
    declareSettings(options);
}

PresetsCommand presetsCommand(const Options& options)
{
    using Action = PresetsCommand::Action;
    options.exclusive("--show", "--save");
    options.exclusive("--show", "--remove");
    options.exclusive("--save", "--remove");
    const io::Recipe recipe = recipeOf(options);
    if (const auto name = options.text("--save"))
        return {Action::Save, *name, recipe};
    if (recipe != io::Recipe{})
        refuse("filter settings are used only with --save NAME");
    if (const auto name = options.text("--remove"))
        return {Action::Remove, *name};
    if (const auto name = options.text("--show"))
        return {Action::Show, *name};
    return {};
}

/// CLI11's two complaints that a slip can cause are "--radius: 1 required R missing" and "json was given a
/// disallowed flag override".
std::string plainWords(const std::string& complaint)
{
    if (complaint.ends_with(" missing"))
        return complaint.substr(0, complaint.find(':')) + " needs a value";
    if (complaint.ends_with(" flag override"))
        return "--" + complaint.substr(0, complaint.find(' ')) + " takes no value";
    return complaint;
}

} // namespace

Command parseArguments(std::vector<std::string> arguments)
{
    CLI::App program("Satin: Photoshop-style Surface Blur and luminance statistics.", "satin-cli");
    program.formatter(std::make_shared<UsageFormatter>("COMMAND [OPTIONS]"))
        ->require_subcommand(0, 1)
        ->allow_extras();
    program.set_help_flag("-h,--help", "Print this help");
    program.set_version_flag("-V,--version", "satin-cli " SATIN_VERSION)->description("Print the version");

    Options blur(program, "blur", " IN... -o OUT [OPTIONS]",
                 "Smooth surfaces and keep edges, in files or folders");
    declareBlur(blur);
    Options stats(program, "stats", " IN... [OPTIONS]", "Measure the luminance of files or folders");
    declareStats(stats);
    Options devices(program, "devices", " [--json]", "List the devices that can do the work");
    devices.flag("--json", "Print one JSON object for each device");
    const Options doctor(program, "doctor", "", "Test OpenCL, and say how to mend what does not work");
    Options presets(program, "presets", " [OPTIONS]", "List, show, save and remove presets");
    declarePresets(presets);
    program.footer("Example: satin-cli blur photo.jpg -o smooth.jpg -r 7 -t 15\n`satin-cli COMMAND --help` "
                   "lists a command's options.");

    if (!arguments.empty() && arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    const auto mark = std::ranges::find(arguments, "--");
    const std::vector<std::string> literal(mark == arguments.end() ? mark : mark + 1, arguments.end());
    try {
        program.parse(std::vector<std::string>(std::make_reverse_iterator(mark), arguments.rend()));
    } catch (const CLI::CallForVersion& version) {
        return PrintCommand{version.what() + std::string("\n")};
    } catch (const CLI::CallForHelp&) {
        return PrintCommand{program.help()};
    } catch (const CLI::Error& error) {
        const auto commands = program.get_subcommands();
        refuse(plainWords(error.what()) + "; see `satin-cli " +
               (commands.empty() ? "" : commands.front()->get_name() + " ") + "--help`");
    }

    const std::string choices = "blur, stats, devices, doctor or presets; see `satin-cli --help`";
    if (const auto stray = program.remaining(); !stray.empty())
        refuse("\"" + stray.front() + "\" is not a command; start with " + choices);
    if (blur.chosen())
        return blurCommand(blur, literal);
    if (stats.chosen())
        return statsCommand(stats, literal);
    for (const Options* options : std::array<const Options*, 3>{&devices, &doctor, &presets})
        options->inputs(literal, false);
    if (devices.chosen())
        return DevicesCommand{devices.has("--json")};
    if (doctor.chosen())
        return DoctorCommand{};
    if (presets.chosen())
        return presetsCommand(presets);
    refuse("name a command: " + choices);
}

} // namespace satin::cli
