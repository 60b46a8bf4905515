#include "gui/flows/rendering.h"

#include "render/render.h"

namespace satin::gui {

io::Recipe recipeOf(const Edit& edit)
{
    const Layer layer = edit.layers.empty() ? Layer{.blend = {.amount = 0}} : edit.layers[0];
    const auto& blur = std::get<SurfaceBlur>(layer.operation);
    return {{{blur.radius, blur.thresholdTenths.value_or(BlurSettings().thresholdTenths)},
             blur.mode,
             blur.passes,
             layer.blend.amount,
             layer.blend.tones},
            !blur.thresholdTenths,
            layer.mask.file()};
}

Layer layerOf(const io::Recipe& recipe)
{
    SurfaceBlur blur = recipe.settings.operation();
    if (recipe.autoThreshold)
        blur.thresholdTenths.reset();
    return {blur, recipe.settings.blend()};
}

std::unique_ptr<Backend> Rendering::openBackend() const
{
    const auto notify = [report = report](const Notice& notice) { report(reportOf(notice)); };
    return Devices(devices).open(device, notify, OnFailure::MoveOn);
}

std::optional<Image> Rendering::run(const Control& control) const
{
    const Image& source = photo->image();
    Image result(source.size(), source.format());
    if (!render(*openBackend(), source, edit, result, control).finished)
        return {};
    return result;
}

} // namespace satin::gui
