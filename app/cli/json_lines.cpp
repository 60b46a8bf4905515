#include "cli/json_lines.h"

#include "recipes/layer_json.h"
#include "recipes/layer_settings.h"

#include <nlohmann/json.hpp>

namespace satin::cli {
namespace {

std::size_t healedCountOf(const Edit& edit)
{
    std::size_t count = 0;
    for (const Layer& layer : edit.layers) {
        if (const auto* heal = std::get_if<Heal>(&layer.operation); heal != nullptr && layer.isActive())
            count += heal->healedSpots().size();
    }
    return count;
}

/// The settings of the only visible Surface Blur layer. Without one, the same keys are null.
Json surfaceBlurJson(Edit edit)
{
    std::erase_if(edit.layers, [](const Layer& layer) { return !layer.visible; });
    const std::vector<std::size_t> found = layersWith(SurfaceBlur{}, edit);
    const Layer layer = found.size() == 1 ? edit.layers[found.front()] : Layer{SurfaceBlur{}};
    Json json = settingsJson(layer);
    // A key keeps its type from line to line: 15.0 beside 7.5.
    for (const auto& [parameter, value] : settingsOf(layer)) {
        if (Json& number = json[std::string(parameter.key)]; parameter.stepsPerUnit > 1 && number.is_number())
            number = number.get<double>();
    }
    if (found.size() != 1)
        std::fill(json.begin(), json.end(), nullptr);
    return json;
}

Json jsonOfSpeed(double speed)
{
    return speed > 0 ? Json(speed) : Json();
}

Json jsonOf(const DeviceInfo& device)
{
    return {
        {"id", device.id},
        {"name", device.name},
        {"platform", device.platform},
        {"type", nameOf(device.type)},
        {"usable", device.usable()},
        {"problem", device.usable() ? Json() : Json(device.problem.text())},
        {"vendor", device.vendor},
        {"version", device.version},
        {"driver_version", device.driverVersion},
        {"compute_units", device.computeUnits},
        {"memory_bytes", device.memoryBytes},
        {"megapixels_per_second", jsonOfSpeed(device.speed)},
        {"shape", device.shape ? Json(nameOf(*device.shape)) : Json()},
    };
}

} // namespace

std::string jsonLine(const ItemResult& result)
{
    using enum ItemResult::Outcome;
    const bool done = result.outcome == Done;
    const auto ifDone = [&](const auto& value) { return done ? Json(value) : Json(); };
    Json layers = Json::array();
    for (const Layer& layer : result.edit.layers)
        layers.push_back(layerJson(layer));

    Json json{
        {"input", result.item.input.string()},
        {"output", result.item.output.string()},
        {"skipped", !done},
        {"unedited", result.outcome == Unedited},
        {"width", ifDone(result.size.width)},
        {"height", ifDone(result.size.height)},
    };
    json.update(surfaceBlurJson(done ? result.edit : Edit{}));
    json.update(Json{
        {"layers", ifDone(layers)},
        {"faces", result.faceCount ? Json(*result.faceCount) : Json()},
        {"spots", done ? Json(healedCountOf(result.edit)) : Json()},
        {"precision", ifDone(result.edit.precision == Precision::Sixteen ? Json(16) : Json("file"))},
        {"border", ifDone(Edit::borderParameter().format(static_cast<int>(result.edit.border)))},
        {"exposure", ifDone(1.0 * result.edit.development.exposure / Edit::exposureParameter().stepsPerUnit)},
        {"white_balance", ifDone(formatWhiteBalance(result.edit.development.whiteBalance))},
        {"device", ifDone(result.device.name)},
        {"device_id", ifDone(result.device.id)},
        {"device_type", ifDone(nameOf(result.device.type))},
        {"blur_ms", ifDone(result.report.wall.count())},
        {"compute_ms", ifDone(result.report.compute.count())},
        {"notes", textsOf(result.notes)},
    });
    return jsonLineOf(json);
}

std::string jsonLine(const DeviceInfo& device)
{
    return jsonLineOf(jsonOf(device));
}

std::string jsonLine(const DeviceSpeed& speed)
{
    Json json = jsonOf(speed.device);
    json["shapes"] = Json::array();
    for (const ShapeSpeed& shape : speed.shapes)
        json["shapes"].push_back({{"shape", nameOf(shape.shape)},
                                  {"megapixels_per_second", jsonOfSpeed(shape.speed)},
                                  {"problem", shape.problem.empty() ? Json() : Json(shape.problem.text())}});
    return jsonLineOf(json);
}

} // namespace satin::cli
