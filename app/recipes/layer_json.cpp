#include "recipes/layer_json.h"

#include "base/spelling.h"
#include "base/text.h"
#include "measure/statistics.h"
#include "recipes/layer_settings.h"
#include "storage/unicode.h"

#include <nlohmann/json.hpp>

namespace satin {
namespace {

/// For a message. A value may be as long as a file.
std::string shown(const Json& value)
{
    constexpr std::size_t longest = 80;
    const std::string text = value.dump();
    return text.size() > longest ? validUtf8(text.substr(0, longest)) + "..." : text;
}

Json jsonOf(const Setting& setting)
{
    const std::string text = setting.parameter.format(setting.value);
    const bool isNumber = setting.value && setting.parameter.choices.empty();
    return isNumber ? Json::parse(text) : Json(text);
}

Json jsonOf(const TonalRange& tones)
{
    return {{"low", tones.low}, {"high", tones.high}, {"softness", tones.softness}};
}

TonalRange tonesOf(const Json& value)
{
    if (value.is_string())
        return parseTonalRange(typedText(value));
    if (!value.is_object())
        refuseRecipe(Message("recipe-tones-type",
                             "\"tones\" must be an object with the keys low, high and softness, not %1",
                             shown(value)));
    Json whole = jsonOf(TonalRange{});
    whole.update(withKnownKeys(value, keysOf(whole)));
    std::vector<std::string> numbers;
    for (const Json& number : whole)
        numbers.push_back(typedText(number));
    try {
        return parseTonalRange(joined(numbers, ","));
    } catch (const Error&) {
        refuseRecipe(
            Message("recipe-tones-value",
                    "\"tones\" needs whole numbers from 0 to 255, with low no higher than high, not %1",
                    shown(value)));
    }
}

FaceScale faceOf(const Json& value)
{
    const Json known = value.is_object() ? withKnownKeys(value, {"size", "contrast"}) : Json::object();
    const auto numberAt = [&](const char* key) {
        const double number = known.contains(key) ? parseDecimal(typedText(known[key])).value_or(0) : 0;
        constexpr double least = 0.01;
        if (std::isnan(number) || number < least || number > maximumSide)
            refuseRecipe(Message("recipe-face", "\"face\" needs a size and a contrast above zero, not %1",
                                 shown(value)));
        return number;
    };
    return {numberAt("size"), numberAt("contrast")};
}

Json jsonOf(const FaceScale& face)
{
    return {{"size", face.size}, {"contrast", face.contrast}};
}

Json jsonOf(const std::vector<PlacedFace>& faces)
{
    Json list = Json::array();
    for (const PlacedFace& face : faces) {
        list.push_back({{"x", face.centre.x}, {"y", face.centre.y}});
        list.back().update(jsonOf(face.scale));
    }
    return list;
}

std::vector<PlacedFace> facesIn(const Json& list)
{
    const auto refuse = [&] {
        refuseRecipe(Message("recipe-faces",
                             "\"faces\" must list each face's x, y, size and contrast, not %1", shown(list)));
    };
    if (!list.is_array())
        refuse();
    std::vector<PlacedFace> faces;
    for (Json face : list) {
        const auto takePlace = [&](const char* key) {
            if (!face.is_object() || !face[key].is_number_integer() ||
                std::abs(face[key].get<double>()) > 2 * maximumSide)
                refuse();
            const int place = face[key];
            face.erase(key);
            return place;
        };
        const Point centre{takePlace("x"), takePlace("y")};
        faces.push_back({centre, faceOf(face)});
    }
    return faces;
}

/// Empty for null.
std::string textOf(const Json& value, std::string_view key)
{
    if (value.is_null())
        return {};
    if (!value.is_string() || typedText(value).find('\0') != std::string::npos)
        refuseRecipe(
            Message("recipe-text", "\"%1\" must be a name in quotes, or null, not %2", key, shown(value)));
    return typedText(value);
}

bool visibilityOf(const Json& value)
{
    const std::string text = lowered(trimmed(typedText(value)));
    if (text != "true" && text != "false")
        refuseRecipe(Message("recipe-visible", "\"visible\" must be true or false, not %1", shown(value)));
    return text == "true";
}

} // namespace

Json listJson(const List& list)
{
    Json array = Json::array();
    for (const ListParameter::Row& row : list.rows) {
        Json& object = array.emplace_back();
        for (auto value = row.begin(); const Parameter& column : list.parameter.columns) {
            if (const Parameter::Value own = *value++; own || column.standard)
                object[std::string(column.key)] = jsonOf({column, own});
        }
    }
    return array;
}

List listOf(const ListParameter& parameter, const Json& array)
{
    if (!array.is_array() || !std::all_of(array.begin(), array.end(), std::mem_fn(&Json::is_object)))
        refuseRecipe(
            Message("recipe-list", "\"%1\" must be a list of objects in square brackets", parameter.key));
    parameter.checkCount(array.size());
    std::vector<std::string> keys(parameter.columns.size());
    std::ranges::transform(parameter.columns, keys.begin(), &Parameter::key);

    List list{parameter};
    for (const Json& object : array) {
        const Json known = withKnownKeys(object, keys);
        ListParameter::Row& row = list.rows.emplace_back();
        for (const Parameter& column : parameter.columns) {
            const Json* value = findKey(known, column.key);
            if (value == nullptr && column.isMain)
                refuseRecipe(Message("recipe-list-key", "each entry of \"%1\" needs \"%2\"", parameter.key,
                                     column.key));
            row.push_back(value != nullptr ? column.parse(typedText(*value)) : column.standard);
        }
    }
    return list;
}

Json settingsJson(const Layer& layer)
{
    Json json;
    for (const Setting& setting : settingsOf(layer))
        json[std::string(setting.parameter.key)] = jsonOf(setting);
    for (const List& list : listsOf(layer.operation))
        json[std::string(list.parameter.key)] = listJson(list);
    json["tones"] = jsonOf(layer.blend.tones);
    return json;
}

Json layerJson(const Layer& layer)
{
    const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json json{
        {"operation", nameOf(layer.operation)}, {"name", orNull(layer.name)}, {"visible", layer.visible}};
    json.update(settingsJson(layer));
    json["mask"] = orNull(layer.mask.file().string());
    if (layer.flatArea)
        json["flat_area"] = formatRegion(*layer.flatArea);
    if (layer.selects != AutoMask::None)
        json["select"] = nameOf(layer.selects);
    if (layer.face)
        json["face"] = jsonOf(*layer.face);
    if (layer.faces)
        json["faces"] = jsonOf(*layer.faces);
    return json;
}

Layer layerOf(const Json& object)
{
    if (!object.is_object())
        refuseRecipe(Message("recipe-layer-type", "a layer must be a JSON object, not %1", shown(object)));
    Layer layer;
    if (const Json* operation = findKey(object, "operation"))
        layer.operation = operationNamed(typedText(*operation));

    Json whole = layerJson(layer);
    for (const char* key : optionalLayerKeys)
        whole[key] = nullptr;
    whole.update(withKnownKeys(object, keysOf(whole)));
    for (const Setting& setting : settingsOf(layer))
        setFromText(layer, setting.parameter, typedText(whole[std::string(setting.parameter.key)]));
    for (const List& list : listsOf(layer.operation))
        setList(layer.operation, listOf(list.parameter, whole[std::string(list.parameter.key)]));
    layer.blend.tones = tonesOf(whole["tones"]);
    layer.mask = Mask::named(textOf(whole["mask"], "mask"));
    if (!whole["flat_area"].is_null())
        layer.flatArea = parseRegion(typedText(whole["flat_area"]));
    if (!whole["select"].is_null())
        layer.selects = parseSelection(typedText(whole["select"]));
    if (!whole["face"].is_null())
        layer.face = faceOf(whole["face"]);
    if (!whole["faces"].is_null())
        layer.faces = facesIn(whole["faces"]);
    layer.name = textOf(whole["name"], "name");
    layer.visible = visibilityOf(whole["visible"]);
    return layer;
}

Json marksJson(const std::vector<Mark>& marks)
{
    Json list = Json::array();
    for (const Mark& mark : marks)
        list.push_back({{"name", mark.name}, {"region", formatRegion(mark.rect)}});
    return list;
}

std::vector<Mark> marksOf(const Json& list)
{
    const auto hasRegion = [](const Json& mark) {
        return mark.is_object() && findKey(mark, "region") != nullptr;
    };
    if (!list.is_array() || list.size() > Edit::maximumMarks ||
        !std::all_of(list.begin(), list.end(), hasRegion))
        refuseRecipe(Message("recipe-marks",
                             "\"marks\" must be a list of up to %1 objects, each with a name and a region",
                             Edit::maximumMarks));
    std::vector<Mark> marks;
    for (const Json& mark : list) {
        Json known = withKnownKeys(mark, {"name", "region"});
        marks.push_back({textOf(known["name"], "name"), parseRegion(typedText(known["region"]))});
    }
    return marks;
}

std::string jsonLineOf(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::vector<std::string> keysOf(const Json& object)
{
    std::vector<std::string> keys;
    for (const auto& item : object.items())
        keys.push_back(item.key());
    return keys;
}

Json withKnownKeys(const Json& object, const std::vector<std::string>& keys)
{
    Json known = Json::object();
    for (const auto& item : object.items()) {
        const auto key =
            std::ranges::find_if(keys, [&](const std::string& one) { return isSameName(one, item.key()); });
        if (key == keys.end()) {
            std::vector<Message> names(keys.size());
            std::ranges::transform(keys, names.begin(), Message::verbatim);
            refuseRecipe(Message("recipe-key-unknown", "the key %1 is unknown; the keys are %2",
                                 shown(item.key()), allOf(names)));
        }
        if (!known.emplace(*key, Json(item.value())).second)
            refuseRecipe(Message("recipe-key-spellings", "the key \"%1\" is given in two spellings", *key));
    }
    return known;
}

const Json* findKey(const Json& object, std::string_view key)
{
    for (auto item = object.begin(); item != object.end(); ++item) {
        if (isSameName(item.key(), key))
            return &item.value();
    }
    return nullptr;
}

std::string typedText(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : shown(value);
}

} // namespace satin
