#include "cli/json_lines.h"

#include <nlohmann/json.hpp>

namespace satin::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string lineOf(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace

std::string jsonLine(const io::ItemResult& result)
{
    const bool done = result.outcome == io::ItemResult::Outcome::Done;
    const auto ifDone = [&](const auto& value) { return done ? Json(value) : Json(); };
    return lineOf({
        {"input", result.item.input.string()},
        {"output", result.item.output.string()},
        {"skipped", !done},
        {"width", ifDone(result.size.width)},
        {"height", ifDone(result.size.height)},
        {"radius", ifDone(result.settings.blur.radius)},
        {"threshold", ifDone(result.settings.blur.thresholdTenths / 10.0)},
        {"device", ifDone(result.device.name)},
        {"device_id", ifDone(result.device.id)},
        {"device_type", ifDone(nameOf(result.device.type))},
        {"blur_ms", ifDone(result.report.wall.count())},
        {"compute_ms", ifDone(result.report.compute.count())},
        {"notes", textsOf(result.notes)},
    });
}

std::string jsonLine(const DeviceInfo& device)
{
    return lineOf({
        {"id", device.id},
        {"name", device.name},
        {"platform", device.platform},
        {"type", nameOf(device.type)},
        {"usable", device.usable()},
        {"problem", device.usable() ? Json() : Json(device.problem)},
        {"vendor", device.vendor},
        {"version", device.version},
        {"driver_version", device.driverVersion},
        {"compute_units", device.computeUnits},
        {"memory_bytes", device.memoryBytes},
    });
}

} // namespace satin::cli
