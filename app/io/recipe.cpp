#include "io/recipe.h"

#include "base/error.h"
#include "base/text.h"
#include "io/file_bytes.h"
#include "io/output_file.h"
#include "io/reading.h"
#include "io/unicode.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace satin::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::size_t largestRecipe = 1 << 20;
constexpr int deepestNesting = 8;

[[noreturn]] void refuse(const std::string& message)
{
    throw Error(Error::Kind::Usage, message);
}

/// The value as a person would type it, so that recipes and flags are checked by the same code.
std::string typed(const Json& value)
{
    if (value.is_string())
        return value.get<std::string>();
    // Many programs write 7 as 7.0.
    if (value.is_number_float() && std::abs(value.get<double>()) < 1e9 &&
        value == std::trunc(value.get<double>()))
        return std::to_string(value.get<long>());
    return value.dump();
}

Json parsed(const std::string& text)
{
    std::vector<std::set<std::string>> openObjects;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepestNesting)
            refuse("it is nested too deeply to be a recipe");
        if (event == Json::parse_event_t::object_start)
            openObjects.emplace_back();
        else if (event == Json::parse_event_t::object_end)
            openObjects.pop_back();
        else if (event == Json::parse_event_t::key && !openObjects.back().insert(typed(value)).second)
            refuse("the key " + value.dump() + " is given twice");
        return true;
    };
    try {
        return Json::parse(text, watch, true, true);
    } catch (const Json::exception& error) {
        // The library's words give the line and the column, after a code of its own.
        const std::string_view words = error.what();
        refuse("it is not valid JSON: " + std::string(words.substr(words.find("] ") + 2, 200)));
    }
}

void checkVersion(const Json& json)
{
    if (!json.is_object())
        refuse("a recipe is a JSON object, such as {\"version\": 1, \"radius\": 7, \"threshold\": 15}");
    if (!json.contains("version"))
        refuse("the key \"version\" is missing; add \"version\": 1");
    const std::string stated = typed(json["version"]);
    if (parseDecimal(stated) > version)
        refuse("it is a version " + stated + " recipe, and this Satin reads version 1; update Satin");
    if (parseInteger(stated) != version)
        refuse("the version must be 1, not \"" + stated + "\"");
}

TonalRange tonesOf(const Json& json)
{
    if (!json.is_object())
        refuse("\"tones\" must be an object with the keys low, high and softness, not " + json.dump());
    const TonalRange usual;
    Json whole{{"low", usual.low}, {"high", usual.high}, {"softness", usual.softness}};
    for (const auto& item : json.items()) {
        if (!whole.contains(item.key()))
            refuse("\"tones\" has the unknown key \"" + item.key() +
                   "\"; its keys are low, high and softness");
        whole[item.key()] = item.value();
    }
    try {
        return parseTonalRange(
            joined({typed(whole["low"]), typed(whole["high"]), typed(whole["softness"])}, ","));
    } catch (const Error&) {
        refuse("\"tones\" needs whole numbers from 0 to 255, with low no higher than high, not " +
               json.dump());
    }
}

fs::path maskOf(const Json& value)
{
    if (!value.is_null() && (!value.is_string() || typed(value).find('\0') != std::string::npos))
        refuse("the mask must be a file's name in quotes, or null, not " + value.dump());
    return value.is_null() ? "" : typed(value);
}

void apply(Recipe& recipe, const std::string& key, const Json& value)
{
    Settings& settings = recipe.settings;
    if (key == "radius")
        settings.blur.radius = parseRadius(typed(value));
    else if (key == "threshold")
        setThreshold(recipe, typed(value));
    else if (key == "amount")
        settings.amount = parseAmount(typed(value));
    else if (key == "mode")
        settings.mode = parseMode(typed(value));
    else if (key == "passes")
        settings.passes = parsePasses(typed(value));
    else if (key == "tones")
        settings.tones = tonesOf(value);
    else if (key == "mask")
        recipe.mask = maskOf(value);
    else if (key != "version")
        refuse(
            "the key \"" + key +
            "\" is unknown; the keys are version, radius, threshold, amount, mode, passes, tones and mask");
}

} // namespace

void setThreshold(Recipe& recipe, std::string_view text)
{
    recipe.autoThreshold = lowered(trimmed(text)) == "auto";
    if (!recipe.autoThreshold)
        recipe.settings.blur.thresholdTenths = parseThreshold(text);
}

Recipe parseRecipe(std::string_view text)
{
    if (text.size() > largestRecipe)
        refuse("it is too large to be a recipe");
    const Json json = parsed(textAsUtf8(text));
    checkVersion(json);
    Recipe recipe;
    for (const auto& item : json.items())
        apply(recipe, item.key(), item.value());
    return recipe;
}

std::string formatRecipe(const Recipe& recipe)
{
    const Settings& settings = recipe.settings;
    settings.validate();
    if (validUtf8(recipe.mask.native()) != recipe.mask.native())
        refuse("a recipe cannot name the mask " + recipe.mask.string() +
               ", as its name is not UTF-8; rename it");
    const Json json{
        {"version", version},
        {"radius", settings.blur.radius},
        {"threshold",
         recipe.autoThreshold ? Json("auto") : Json::parse(formatThreshold(settings.blur.thresholdTenths))},
        {"amount", settings.amount},
        {"mode", nameOf(settings.mode)},
        {"passes", settings.passes},
        {"tones",
         {{"low", settings.tones.low}, {"high", settings.tones.high}, {"softness", settings.tones.softness}}},
        {"mask", recipe.mask.empty() ? Json() : Json(recipe.mask.string())},
    };
    return json.dump(2) + "\n";
}

Recipe readRecipe(const fs::path& path)
{
    try {
        Recipe recipe = parseRecipe(FileBytes(path).view());
        if (!recipe.mask.empty())
            recipe.mask = (path.has_parent_path() ? path.parent_path() : ".") / recipe.mask;
        return recipe;
    } catch (const Error& error) {
        throw Error(error.kind(), inputName(path) + ": " + error.what());
    }
}

void writeRecipe(const fs::path& path, const Recipe& recipe)
{
    Recipe stored = recipe;
    if (!recipe.mask.empty()) {
        std::error_code error;
        stored.mask = fs::proximate(fs::absolute(recipe.mask), fs::absolute(path).parent_path(), error);
        if (error)
            stored.mask = fs::absolute(recipe.mask);
    }
    writeFile(path, formatRecipe(stored));
}

} // namespace satin::io
