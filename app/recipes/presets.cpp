#include "recipes/presets.h"

#include "base/error.h"
#include "base/folder_entries.h"
#include "base/spelling.h"
#include "base/system_message.h"
#include "base/text.h"
#include "platform/folders.h"
#include "platform/paths.h"
#include "skin/face_layers.h"
#include "skin/skin_marks.h"
#include "storage/output_file.h"

#include <glib.h>

#include <algorithm>

namespace satin {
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
    if (!escaped.starts_with('.') && !platform::isDeviceName(escaped))
        return escaped + std::string(extension);
    const GlibText first(g_strdup_printf("%%%02X", escaped.front()), g_free);
    return first.get() + escaped.substr(1) + std::string(extension);
}

std::string nameOfFile(const fs::path& file)
{
    const GlibText name(g_uri_unescape_string(file.stem().string().c_str(), nullptr), g_free);
    return name ? name.get() : file.stem().string();
}

bool differsInCaseAlone(std::string_view first, std::string_view second)
{
    return lowered(trimmed(first)) == lowered(trimmed(second));
}

bool answersTo(const Preset& preset, std::string_view name)
{
    return differsInCaseAlone(preset.name, name) || differsInCaseAlone(preset.title.text(), name);
}

std::vector<fs::path> filesIn(const fs::path& folder)
{
    std::vector<fs::path> files = entriesOf(folder);
    std::erase_if(files, [](const fs::path& file) { return file.extension() != extension; });
    std::ranges::sort(files, {}, [](const fs::path& file) { return lowered(nameOfFile(file)); });
    return files;
}

Preset readPreset(const fs::path& file)
{
    return {.name = nameOfFile(file),
            .title = Message::verbatim(nameOfFile(file)),
            .edit = readRecipeAlone(file)};
}

/// Removes the files that hold this name, in any case, but for `spared`.
void removeFiles(const fs::path& folder, std::string_view name, const fs::path& spared)
{
    for (const fs::path& file : filesIn(folder)) {
        std::error_code error;
        if (differsInCaseAlone(nameOfFile(file), name) && !fs::equivalent(file, spared, error) &&
            !fs::remove(file, error) && error)
            throw Error(Error::Kind::File, Message("preset-not-removed", "%1: cannot be removed: %2", file,
                                                   systemMessage(error)));
    }
}

} // namespace

Edit portraitEdit()
{
    // The numbers are for this face, and are scaled to each picture's.
    constexpr FaceScale face{.size = 200, .contrast = 1.5};
    return {{
        {Heal{.blemishes = skin::usualBlemishes}},
        {.operation =
             SurfaceBlur{.radius = 16, .thresholdTenths = 180, .texture = 95, .textureSizeTenths = 18},
         .blend = {.amount = 70},
         .name = "Skin",
         .selects = AutoMask::Skin,
         .face = face},
        {.operation = SurfaceBlur{.radius = 50, .thresholdTenths = 300, .mode = Mode::Chroma},
         .blend = {.amount = 50},
         .name = "Redness",
         .selects = AutoMask::Skin,
         .face = face},
    }};
}

Edit bandingEdit()
{
    // A window that spans many steps leaves them as they are, so a small one goes first.
    return {{{SurfaceBlur{.radius = 4, .thresholdTenths = 15, .thresholdUnit = ThresholdUnit::Bands}},
             {SurfaceBlur{.radius = 25, .thresholdTenths = 8, .thresholdUnit = ThresholdUnit::Bands}}},
            Precision::Sixteen};
}

const std::vector<Preset>& builtInPresets()
{
    static const std::vector<Preset> presets{
        {"denoise",
         Message("preset-denoise", "Denoise"),
         Message("preset-denoise-description", "Removes the noise that it measures in each picture."),
         {{{Denoise{}}}},
         true},
        {"dejpeg",
         Message("preset-dejpeg", "Repair JPEG"),
         Message("preset-dejpeg-description",
                 "Removes blocks and ringing, by the quality that the file was saved at."),
         {{{Denoise{.luminance = 0, .colour = 0}}}},
         true},
        {"deband", Message("preset-deband", "Remove banding"),
         Message("preset-deband-description", "Turns the steps in a sky back into a smooth gradient."),
         bandingEdit(), true},
        {"portrait", Message("preset-portrait", "Portrait"),
         Message("preset-portrait-description",
                 "Finds the skin, heals pimples, evens out blotches and redness, and keeps pores and moles."),
         portraitEdit(), true},
        {"skin",
         Message("preset-skin", "Skin"),
         Message("preset-skin-description", "Evens out skin and leaves some of its texture."),
         {{{SurfaceBlur{12, 140}, {.amount = 65}}}},
         true},
        {"noise",
         Message("preset-noise", "Noise"),
         Message("preset-noise-description", "Removes grain, with a threshold from the measured noise."),
         {{{SurfaceBlur{3, std::nullopt}}}},
         true},
        {"colour-noise",
         Message("preset-colour-noise", "Colour noise"),
         Message("preset-colour-noise-description",
                 "Removes coloured blotches and keeps all detail of brightness."),
         {{{SurfaceBlur{10, 160, Mode::Chroma}}}},
         true},
        {"jpeg",
         Message("preset-jpeg", "JPEG artefacts"),
         Message("preset-jpeg-description", "Softens blocks and the ripples around edges."),
         {{{SurfaceBlur{3, 80, Mode::Rgb, 2}}}},
         true},
        {"scan",
         Message("preset-scan", "Scanned page"),
         Message("preset-scan-description", "Flattens paper grain and keeps the print sharp."),
         {{{SurfaceBlur{15, 250}}}},
         true},
        {"painted",
         Message("preset-painted", "Painted look"),
         Message("preset-painted-description", "Turns texture into flat patches of colour."),
         {{{SurfaceBlur{14, 220, Mode::Rgb, 3}}}},
         true},
    };
    return presets;
}

Presets::Presets() : Presets(platform::userFolder(platform::UserFolder::Config) / "presets") {}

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
    for (const auto matches : {differsInCaseAlone, isSameName}) {
        // The user's come first, so that a name built into a later release does not change their results.
        for (const fs::path& file : filesIn(m_folder)) {
            if (matches(nameOfFile(file), name))
                return readPreset(file);
        }
        for (const Preset& preset : builtInPresets()) {
            if (matches(preset.name, name) || matches(preset.title.text(), name))
                return preset;
        }
    }
    std::vector<Message> names;
    for (const Preset& preset : list())
        names.push_back(Message::verbatim(preset.name));
    throw Error(Error::Kind::Usage,
                Message("preset-unknown", "there is no preset \"%1\"; use %2", name, oneOf(names)));
}

void Presets::save(std::string_view name, Edit edit) const
{
    const std::string fileName = fileNameOf(trimmed(name));
    if (trimmed(name).empty() || fileName.size() > longestFileName)
        throw Error(Error::Kind::Usage, Message("preset-name", "a preset needs a name of 1 to 60 letters"));
    if (std::ranges::any_of(builtInPresets(), [&](const Preset& preset) { return answersTo(preset, name); }))
        throw Error(Error::Kind::Usage,
                    Message("preset-built-in", "\"%1\" is a built-in preset; choose another name", name));
    edit = forAnyPicture(std::move(edit));
    edit.development = {};
    edit.interpretation = {};
    const std::string text = formatRecipe(edit);
    makeFolders(m_folder);
    writeFile(m_folder / fileName, text);
    removeFiles(m_folder, name, m_folder / fileName);
}

void Presets::remove(std::string_view name) const
{
    if (std::ranges::none_of(filesIn(m_folder), [&](const fs::path& file) {
            return differsInCaseAlone(nameOfFile(file), name);
        }))
        throw Error(Error::Kind::Usage,
                    Message("preset-not-yours", "you have no preset \"%1\" of your own", name));
    removeFiles(m_folder, name, {});
}

} // namespace satin
