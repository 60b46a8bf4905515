#include "recipes/recipe.h"

#include "base/text.h"
#include "picture/value_range.h"
#include "recipes/layer_json.h"
#include "recipes/layer_settings.h"
#include "recipes/mask_json.h"
#include "storage/file_bytes.h"
#include "storage/unicode.h"

#include <nlohmann/json.hpp>

#include <set>

namespace satin {
namespace {

namespace fs = std::filesystem;

constexpr int newestVersion = 3;
/// A recipe is written in the oldest version that holds it, and this is the first with layers.
constexpr int layeredVersion = 2;
/// Version 1 is one Surface Blur layer, with these keys.
constexpr std::array versionOneKeys{"radius", "threshold", "mode", "passes", "amount", "tones", "mask"};
constexpr std::size_t largestRecipe = 1 << 20;
constexpr int deepestNesting = 8;
/// The parser's time grows with the square of both.
constexpr std::size_t mostKeysOfObject = 64;
constexpr int mostObjects = 10'000;

[[noreturn]] void refuseTooLarge()
{
    refuseRecipe(Message("recipe-too-large", "it is too large to be a recipe"));
}

/// `place` counts from 1, as the parser does.
[[noreturn]] void refuseSyntax(std::string_view text, std::size_t place)
{
    if (place > text.size())
        refuseRecipe(Message("recipe-cut-short", "it is not valid JSON: it ends too soon"));
    const std::string_view before = text.substr(0, place - 1);
    refuseRecipe(Message("recipe-not-json",
                         "it is not valid JSON: look for a missing or stray comma, quote or bracket at line "
                         "%1, column %2, or just before",
                         std::ranges::count(before, '\n') + 1, place - (before.rfind('\n') + 1)));
}

Json parsed(std::string_view bytes)
{
    // Only masks make one large, and their keys come early.
    if (bytes.size() > largestRecipe &&
        bytes.substr(0, largestRecipe).find("\"tiles\"") == std::string_view::npos)
        refuseTooLarge();
    std::vector<std::set<std::string>> openObjects;
    int objectCount = 0;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepestNesting)
            refuseRecipe(Message("recipe-nested", "it is nested too deeply to be a recipe"));
        if (event == Json::parse_event_t::object_start) {
            openObjects.emplace_back();
            ++objectCount;
        } else if (event == Json::parse_event_t::object_end) {
            openObjects.pop_back();
        } else if (event == Json::parse_event_t::key && !openObjects.back().insert(typedText(value)).second) {
            refuseRecipe(Message("recipe-key-twice", "the key \"%1\" is given twice", typedText(value)));
        }
        if (objectCount > mostObjects ||
            (!openObjects.empty() && openObjects.back().size() > mostKeysOfObject))
            refuseTooLarge();
        return true;
    };
    const std::string text = textAsUtf8(bytes);
    try {
        return Json::parse(text, watch, true, true);
    } catch (const Json::parse_error& error) {
        refuseSyntax(text, error.byte);
    } catch (const Json::out_of_range&) {
        refuseRecipe(Message("recipe-number-too-large", "it holds a number that is far too large"));
    }
}

int versionOf(const Json& json)
{
    if (!json.is_object())
        refuseRecipe(
            Message("recipe-not-object", "a recipe is a JSON object, such as %1", R"({"version": 1})"));
    const Json* version = findKey(json, "version");
    if (version == nullptr)
        refuseRecipe(Message("recipe-version-missing", "the key \"version\" is missing; add \"version\": %1",
                             findKey(json, "layers") != nullptr ? layeredVersion : 1));
    const std::string stated = typedText(*version);
    if (parseDecimal(stated) > newestVersion)
        refuseRecipe(Message("recipe-version-newer",
                             "it is a version %1 recipe, and this Satin reads up to version %2; update Satin",
                             stated, newestVersion));
    const int number = parseSteps(stated).value_or(0);
    if (number < 1)
        refuseRecipe(Message("recipe-version-wrong", "the version must be 1, 2 or 3, not \"%1\"", stated));
    return number;
}

/// As much of a Surface Blur layer as version 1 has keys for.
Json versionOneJson(const Layer& layer)
{
    Json json{{"version", 1}};
    for (const Json whole = layerJson(layer); const auto& item : whole.items()) {
        if (std::ranges::count(versionOneKeys, item.key()) > 0)
            json[item.key()] = item.value();
    }
    return json;
}

Layer layerOfVersionOne(const Json& json)
{
    if (findKey(json, "layers") != nullptr)
        refuseRecipe(Message("recipe-version-one-layers", "version 1 has no layers; write \"version\": 2"));
    Json layer = withKnownKeys(json, keysOf(versionOneJson({SurfaceBlur{}})));
    layer.erase("version");
    return layerOf(layer);
}

bool fitsVersionOne(const Edit& edit)
{
    return edit == Edit{.layers = edit.layers, .marks = edit.marks} && edit.layers.size() == 1 &&
           std::holds_alternative<SurfaceBlur>(edit.layers.front().operation) &&
           layerJson(layerOfVersionOne(versionOneJson(edit.layers.front()))) ==
               layerJson(edit.layers.front());
}

PictureIdentity pictureOf(const Json& picture)
{
    const auto textAt = [&picture](const char* key) {
        const Json* value = picture.is_object() ? findKey(picture, key) : nullptr;
        return value != nullptr && !value->is_null() ? typedText(*value) : "";
    };
    const Size size{parseSteps(textAt("width")).value_or(0), parseSteps(textAt("height")).value_or(0)};
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > maximumSide)
        refuseRecipe(Message("recipe-picture", "\"picture\" needs a width and a height in pixels"));
    const int orientation = textAt("orientation").empty() ? 1 : parseSteps(textAt("orientation")).value_or(0);
    if (orientation < 1 || orientation > 8)
        refuseRecipe(Message("recipe-orientation", "the picture's orientation must be from 1 to 8"));
    return {size, orientation, textAt("content")};
}

SidecarLabel labelOf(const Json& json)
{
    SidecarLabel label;
    if (const Json* picture = findKey(json, "picture"); picture != nullptr && !picture->is_null())
        label.picture = pictureOf(*picture);
    if (const Json* hidden = findKey(json, "hides"))
        label.hides = typedText(*hidden);
    const Json* isReset = findKey(json, "reset");
    label.isReset = isReset != nullptr && *isReset == true;
    return label;
}

Json asVersionTwoIfItFits(const Json& json, const Edit& edit)
{
    const auto isNewer = [](const Layer& layer) {
        const auto* denoise = std::get_if<Denoise>(&layer.operation);
        const auto* blur = std::get_if<SurfaceBlur>(&layer.operation);
        return layer.faces || layer.selects == AutoMask::Background ||
               (denoise != nullptr ? denoise->isLearned()
                                   : blur == nullptr || blur->thresholdUnit != ThresholdUnit::Levels);
    };
    if (edit.interpretation != Interpretation() ||
        edit.development != Development{edit.development.exposure} ||
        std::ranges::any_of(edit.layers, isNewer))
        return json;
    Json older = json;
    older["version"] = layeredVersion;
    for (Json& layer : older["layers"]) {
        layer.erase("method");
        layer.erase("threshold_unit");
    }
    return older;
}

Layer layerWithMask(Json json, std::optional<MaskDecoder>& masks)
{
    // A whole recipe of version 1 may be pasted in as a layer.
    if (json.is_object() && json.value("version", Json()) == 1)
        json.erase("version");
    const auto embedded = json.find("mask");
    if (!masks || embedded == json.end() || !embedded->is_object())
        return layerOf(json);
    Mask mask = masks->decode(std::exchange(*embedded, nullptr));
    Layer layer = layerOf(json);
    layer.mask = std::move(mask);
    return layer;
}

bool followsHighlights(const std::string& brightness)
{
    if (brightness != "highlights" && brightness != "levels")
        refuseRecipe(Message("recipe-brightness", "the brightness must be levels or highlights, not \"%1\"",
                             brightness));
    return brightness == "highlights";
}

Sidecar contentsWithLayers(const Json& json)
{
    Json known =
        withKnownKeys(json, {"version", "precision", "border", "exposure", "brightness", "white_balance",
                             "range", "planes", "picture", "hides", "reset", "layers", "marks"});
    Json layers = std::move(known["layers"]);
    if (!layers.is_array())
        refuseRecipe(Message("recipe-layers",
                             "a version 2 recipe needs the key \"layers\", with a list in square brackets"));
    checkLayerCount(layers.size());

    Sidecar contents{.label = labelOf(json)};
    std::optional<MaskDecoder> masks;
    if (contents.label.picture)
        masks.emplace(contents.label.picture->size);
    if (!known["precision"].is_null())
        contents.edit.precision = parsePrecision(typedText(known["precision"]));
    if (!known["border"].is_null())
        contents.edit.border = parseBorder(typedText(known["border"]));
    if (!known["exposure"].is_null())
        contents.edit.development.exposure = parseExposure(typedText(known["exposure"]));
    if (!known["brightness"].is_null())
        contents.edit.development.followsHighlights = followsHighlights(typedText(known["brightness"]));
    if (!known["white_balance"].is_null())
        contents.edit.development.whiteBalance = parseWhiteBalance(typedText(known["white_balance"]));
    if (!known["range"].is_null())
        parseRangeInto(contents.edit.interpretation, typedText(known["range"]));
    if (!known["planes"].is_null())
        contents.edit.interpretation.planes = parsePlanes(typedText(known["planes"]));
    if (!known["marks"].is_null())
        contents.edit.marks = marksOf(known["marks"]);
    for (Json& layer : layers) {
        try {
            const bool namesMethod = layer.is_object() && findKey(layer, "method") != nullptr;
            Layer& read = contents.edit.layers.emplace_back(layerWithMask(std::move(layer), masks));
            // Before version 3 there was only one method, and an edit that was approved must keep its look.
            if (auto* denoise = std::get_if<Denoise>(&read.operation);
                denoise != nullptr && !namesMethod && versionOf(json) < newestVersion)
                denoise->method = DenoiseMethod::Classic;
        } catch (const Error& error) {
            throw Error(error.kind(), aboutLayer(contents.edit.layers.size(), error.message()));
        }
    }
    return contents;
}

/// Its masks are only named. `extra` holds any keys that go before the layers.
Json layeredJson(const Edit& edit, const Json& extra = Json::object())
{
    edit.validate();
    Json json{{"version", newestVersion}};
    json.update(extra);
    if (edit.precision == Precision::Sixteen)
        json["precision"] = 16;
    if (edit.border == Border::Wrap)
        json["border"] = "wrap";
    if (edit.development.exposure != 0)
        json["exposure"] =
            static_cast<double>(edit.development.exposure) / Edit::exposureParameter().stepsPerUnit;
    if (edit.development.followsHighlights)
        json["brightness"] = "highlights";
    if (edit.development.whiteBalance != WhiteBalance())
        json["white_balance"] = formatWhiteBalance(edit.development.whiteBalance);
    for (const auto& [key, value] : settingsOf(edit.interpretation))
        json[key] = value;
    json["layers"] = Json::array();
    for (const Layer& layer : edit.layers)
        json["layers"].push_back(layerJson(layer));
    return json;
}

std::string textOf(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void checkMaskIsNamed(const Mask& mask)
{
    const std::string name = mask.file().string();
    if (mask.exists() && name.empty())
        refuseRecipe(Message("recipe-mask-unsaved", "a recipe cannot name a mask that has not been saved"));
    if (validUtf8(name) != name)
        refuseRecipe(Message("recipe-mask-name",
                             "a recipe cannot name the mask %1, as its name is not UTF-8; rename it", name));
}

} // namespace

Sidecar parseSidecar(std::string_view text)
{
    const Json json = parsed(text);
    return versionOf(json) == 1 ? Sidecar{Edit{{layerOfVersionOne(json)}}} : contentsWithLayers(json);
}

SidecarLabel parseLabel(std::string_view text)
try {
    const Json json = parsed(text);
    return json.is_object() ? labelOf(json) : SidecarLabel();
} catch (const Error&) {
    return {};
}

Edit parseRecipe(std::string_view text)
{
    return parseSidecar(text).edit;
}

std::string formatRecipe(const Edit& edit)
{
    const Json json = layeredJson(edit);
    for (const Layer& layer : edit.layers)
        checkMaskIsNamed(layer.mask);
    return textOf(fitsVersionOne(edit) ? versionOneJson(edit.layers.front())
                                       : asVersionTwoIfItFits(json, edit));
}

Json editJson(const Edit& edit)
{
    return layeredJson(edit);
}

std::string formatSidecar(const Edit& edit, const SidecarLabel& label, MaskEncoder& encoder)
{
    Json extra = Json::object();
    if (const std::optional<PictureIdentity>& picture = label.picture)
        extra["picture"] = {{"width", picture->size.width},
                            {"height", picture->size.height},
                            {"orientation", picture->orientation},
                            {"content", picture->content}};
    if (label.hides)
        extra["hides"] = *label.hides;
    if (label.isReset)
        extra["reset"] = true;
    Json json = layeredJson(edit, extra);
    Json masks = encoder.encode(edit);
    for (std::size_t index = 0; index < masks.size(); ++index)
        json["layers"][index]["mask"] = std::move(masks[index]);
    if (!edit.marks.empty())
        json["marks"] = marksJson(edit.marks);
    return textOf(json);
}

std::string whatDecidesPixels(std::string_view sidecar)
try {
    Json json = parsed(sidecar);
    if (json.is_object()) {
        for (const char* key : {"version", "picture", "hides", "marks"})
            json.erase(key);
    }
    return textOf(json);
} catch (const Error&) {
    return std::string(sidecar);
}

Edit readRecipeAlone(const fs::path& path)
{
    return readSidecar(path).edit;
}

Sidecar readSidecar(const fs::path& path)
{
    Sidecar contents = namingInput(path, [&] { return parseSidecar(FileBytes(path).view()); });
    for (Layer& layer : contents.edit.layers) {
        // Never the bare name, as a mask called `-` is not standard input.
        if (!layer.mask.file().empty() && !layer.mask.file().has_root_directory())
            layer.mask.setFile((path.has_parent_path() ? path.parent_path() : ".") / layer.mask.file());
    }
    return contents;
}

} // namespace satin
