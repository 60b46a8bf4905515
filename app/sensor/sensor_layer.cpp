#include "sensor/sensor_layer.h"

#include "base/parallel.h"
#include "picture/turn.h"
#include "statistics/weights.h"

namespace satin {

bool worksOnSensor(const Edit& edit, std::size_t layer)
{
    const auto* denoise = std::get_if<Denoise>(&edit.layers.at(layer).operation);
    return denoise != nullptr && denoise->isLearned() &&
           std::ranges::none_of(std::span(edit.layers).first(layer), &Layer::isActive);
}

std::optional<std::size_t> firstDenoiseOf(const Edit& edit)
{
    const auto first = std::ranges::find_if(edit.layers, &Layer::isActive);
    if (first == edit.layers.end() || !std::holds_alternative<Denoise>(first->operation))
        return std::nullopt;
    return first - edit.layers.begin();
}

std::optional<std::size_t> sensorLayerOf(const Edit& edit)
{
    const std::optional<std::size_t> first = firstDenoiseOf(edit);
    return first && worksOnSensor(edit, *first) ? first : std::nullopt;
}

bool isAllSensorLayer(const Edit& edit)
{
    const std::optional<std::size_t> index = sensorLayerOf(edit);
    if (!index || std::ranges::count_if(edit.layers, &Layer::isActive) > 1 ||
        std::ranges::any_of(edit.layers, &Layer::isWaiting))
        return false;
    const Layer& layer = edit.layers[*index];
    const auto& denoise = std::get<Denoise>(layer.operation);
    return !layer.mask.exists() && layer.blend.isFullStrength() &&
           std::min(denoise.luminance, denoise.colour) >= 100;
}

Operation measuredOnSensor(const Layer& layer, const SensorLight& light)
{
    Layer moved{.operation = layer.operation};
    std::get<Denoise>(moved.operation).measurement.reset();
    if (layer.flatArea) {
        checkFlatArea(*layer.flatArea, light.pictureSize());
        moved.flatArea = light.sourcesOf(*layer.flatArea);
    }
    return moved.measuredOperation(Original::ofSensorLight(light.pixels.view(), light.filters));
}

void blendLight(const Layer& layer, const SensorLight& light, const View& picture, Image& denoised)
{
    if (!layer.mask.exists() && layer.blend.isFullStrength())
        return;
    // The mask and the tones belong to the picture. Beyond its crop, those at its edge go on.
    Image shares(light.pixels.size(), Mask::format);
    const MutableView target = shares.edit();
    const Turn turn(light.camera.orientation);
    const Size size = picture.size;
    parallelFor(target.size.height, [&](int y, int) {
        for (int x = 0; x < target.size.width; ++x) {
            const Point shown = (light.camera.warp ? light.camera.warp->corrected({x, y}) : Point{x, y}) -
                                light.camera.crop.origin();
            const auto [across, down] = turn.applied(shown.x, shown.y, size.width - 1, size.height - 1);
            const Point point{std::clamp(across, 0, size.width - 1), std::clamp(down, 0, size.height - 1)};
            double share = layer.mask.exists() ? layer.mask.at(point) : Mask::white;
            if (!layer.blend.tones.coversAll()) {
                const auto at = [&](int channel) {
                    return picture.sample(point, channel % picture.format.channelCount());
                };
                share *= tonalShare(layer.blend.tones, Weights::rec709().level(at(0), at(1), at(2)) / 257.0);
            }
            target.row<std::uint16_t>(y)[x] = static_cast<std::uint16_t>(std::lround(share));
        }
    });
    const View mask = shares.view();
    blendPixels(light.pixels.view(), denoised.view(), {layer.blend.amount}, &mask, denoised.edit());
}

} // namespace satin
