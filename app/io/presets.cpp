#include "io/presets.h"

#include "base/error.h"
#include "base/folder_entries.h"
#include "base/text.h"
#include "io/file_bytes.h"
#include "io/output_file.h"

#include <glib.h>

#include <algorithm>

namespace satin::io {
namespace {

namespace fs = std::filesystem;
using GlibText = std::unique_ptr<char, decltype(&g_free)>;

constexpr std::string_view extension = ".json";
constexpr std::size_t longestFileName = 255;

/// What a file's name cannot hold is written as in a web address, and so is a dot that would hide it.
std::string fileNameOf(std::string_view name)
{
    const std::string escaped =
        GlibText(g_uri_escape_string(std::string(name).c_str(), " !#&'()+,;=@[]", TRUE), g_free).get();
    return (escaped.starts_with('.') ? "%2E" + escaped.substr(1) : escaped) + std::string(extension);
}

std::string nameOfFile(const fs::path& file)
{
    const GlibText name(g_uri_unescape_string(file.stem().c_str(), nullptr), g_free);
    return name ? name.get() : file.stem().string();
}

bool sameName(std::string_view first, std::string_view second)
{
    return lowered(trimmed(first)) == lowered(trimmed(second));
}

bool answersTo(const Preset& preset, std::string_view name)
{
    return sameName(preset.name, name) || sameName(preset.title, name);
}

std::vector<fs::path> filesIn(const fs::path& folder)
{
    std::vector<fs::path> files = entriesOf(folder);
    std::erase_if(files, [](const fs::path& file) { return file.extension() != extension; });
    std::ranges::sort(files, {}, [](const fs::path& file) { return lowered(nameOfFile(file)); });
    return files;
}

/// Not GLib's, which remembers its first answer.
fs::path configFolder()
{
    const fs::path chosen = environmentText("XDG_CONFIG_HOME");
    return chosen.is_absolute() ? chosen : fs::path(g_get_home_dir()) / ".config";
}

Preset readPreset(const fs::path& file)
{
    return {.name = nameOfFile(file), .title = nameOfFile(file), .recipe = readRecipe(file)};
}

/// Removes the files that hold this name, in any case, but for `spared`.
void removeFiles(const fs::path& folder, std::string_view name, const fs::path& spared)
{
    for (const fs::path& file : filesIn(folder)) {
        std::error_code error;
        if (sameName(nameOfFile(file), name) && !fs::equivalent(file, spared, error) &&
            !fs::remove(file, error) && error)
            throw Error(Error::Kind::File,
                        file.string() + ": cannot be removed: " + systemMessage(error.value()));
    }
}

} // namespace

const std::vector<Preset>& builtInPresets()
{
    static const std::vector<Preset> presets{
        {"skin",
         "Skin",
         "Evens out skin and leaves some of its texture.",
         {{.blur = {12, 140}, .amount = 65}},
         true},
        {"noise",
         "Noise",
         "Removes grain, with a threshold from the measured noise.",
         {.settings = {.blur = {3, 150}}, .autoThreshold = true},
         true},
        {"colour-noise",
         "Colour noise",
         "Removes coloured blotches and keeps all detail of brightness.",
         {{.blur = {10, 160}, .mode = Mode::Chroma}},
         true},
        {"jpeg",
         "JPEG artefacts",
         "Softens blocks and the ripples around edges.",
         {{.blur = {3, 80}, .passes = 2}},
         true},
        {"scan",
         "Scanned page",
         "Flattens paper grain and keeps the print sharp.",
         {{.blur = {15, 250}}},
         true},
        {"painted",
         "Painted look",
         "Turns texture into flat patches of colour.",
         {{.blur = {14, 220}, .passes = 3}},
         true},
    };
    return presets;
}

Presets::Presets() : Presets(configFolder() / "satin" / "presets") {}

Presets::Presets(fs::path folder) : m_folder(std::move(folder)) {}

std::vector<Preset> Presets::list(Notes* problems) const
{
    std::vector<Preset> presets = builtInPresets();
    for (const fs::path& file : filesIn(m_folder)) {
        try {
            presets.push_back(readPreset(file));
        } catch (const Error& error) {
            if (problems != nullptr)
                problems->push_back(error.message());
        }
    }
    return presets;
}

Preset Presets::find(std::string_view name) const
{
    // The user's come first, so that a name built into a later release does not change their results.
    for (const fs::path& file : filesIn(m_folder)) {
        if (sameName(nameOfFile(file), name))
            return readPreset(file);
    }
    std::vector<std::string> names;
    for (const Preset& preset : list()) {
        if (answersTo(preset, name))
            return preset;
        names.push_back(preset.name);
    }
    throw Error(Error::Kind::Usage,
                "there is no preset \"" + std::string(name) + "\"; use one of " + joined(names, ", "));
}

void Presets::save(std::string_view name, const Recipe& recipe) const
{
    const std::string fileName = fileNameOf(trimmed(name));
    if (trimmed(name).empty() || fileName.size() > longestFileName)
        throw Error(Error::Kind::Usage, "a preset needs a name of 1 to 60 letters");
    if (std::ranges::any_of(builtInPresets(), [&](const Preset& preset) { return answersTo(preset, name); }))
        throw Error(Error::Kind::Usage,
                    "\"" + std::string(name) + "\" is a built-in preset; choose another name");
    makeFolders(m_folder);
    writeRecipe(m_folder / fileName, {recipe.settings, recipe.autoThreshold});
    removeFiles(m_folder, name, m_folder / fileName);
}

void Presets::remove(std::string_view name) const
{
    if (std::ranges::none_of(filesIn(m_folder),
                             [&](const fs::path& file) { return sameName(nameOfFile(file), name); }))
        throw Error(Error::Kind::Usage, "you have no preset \"" + std::string(name) + "\" of your own");
    removeFiles(m_folder, name, {});
}

} // namespace satin::io
