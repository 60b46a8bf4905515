#pragma once

// One layer as a JSON object, in a recipe and in the output of `--json`. Any thread may call.

#include "base/error.h"
#include "edit/edit.h"

#include <nlohmann/json_fwd.hpp>

namespace satin {

using Json = nlohmann::ordered_json;

[[noreturn]] inline void refuseRecipe(const Message& reason)
{
    throw Error(Error::Kind::Usage, reason);
}

/// The layer's settings and tonal range, under their keys.
Json settingsJson(const Layer& layer);

/// A list as an array with an object for each row, and back. A row's missing key takes its default. The
/// reader throws a Usage error that says what is wrong.
Json listJson(const List& list);
List listOf(const ListParameter& parameter, const Json& array);

/// The keys that a layer has only while it uses them.
inline constexpr std::array optionalLayerKeys{"flat_area", "select", "face", "faces"};

/// The whole layer: its operation, name and visibility, those settings, and its mask's file.
Json layerJson(const Layer& layer);

/// Reads what `layerJson` writes. A missing key takes its default, and the mask is only named. Throws a Usage
/// error that names the unknown operation or key, or the bad value.
Layer layerOf(const Json& object);

/// A sidecar's marks, and back. The reader throws a Usage error that says what is wrong.
Json marksJson(const std::vector<Mark>& marks);
std::vector<Mark> marksOf(const Json& list);

/// On one line, which ends in a line break. Bytes that are not UTF-8 become U+FFFD.
std::string jsonLineOf(const Json& json);

std::vector<std::string> keysOf(const Json& object);

/// The object with each key spelled as in `keys`. Throws a Usage error for a key that is none of them, or
/// that is given in two spellings.
Json withKnownKeys(const Json& object, const std::vector<std::string>& keys);

/// The value of the key in any spelling, or null if the object lacks it.
const Json* findKey(const Json& object, std::string_view key);

/// The value as a person would type it, so that recipes and flags are checked by the same code.
std::string typedText(const Json& value);

} // namespace satin
