#include "gui/document/spots.h"

#include "heal/spot_index.h"
#include "recipes/layer_settings.h"

namespace satin::gui {

std::vector<Spot> healedSpotsOf(const Edit& edit)
{
    std::vector<Spot> spots;
    for (const Layer& layer : edit.layers) {
        if (const auto* heal = std::get_if<Heal>(&layer.operation); heal != nullptr && layer.visible)
            std::ranges::copy(heal->healedSpots(), std::back_inserter(spots));
    }
    return spots;
}

std::optional<Spot> spotAt(const Edit& edit, Point point)
{
    std::vector<Spot> spots = healedSpotsOf(edit);
    std::erase_if(spots, [point](const Spot& spot) { return !heal::touchesAny({&spot, 1}, point, 1); });
    return spots.empty() ? std::nullopt : std::optional(std::ranges::min(spots, {}, &Spot::radius));
}

std::size_t ensureHeal(Edit& edit, std::optional<std::size_t> wanted)
{
    if (const std::vector<std::size_t> found = layersWith(Heal{}, edit); !found.empty())
        return wanted && std::ranges::count(found, *wanted) > 0 ? *wanted : found.front();
    checkLayerCount(edit.layers.size() + 1);
    const auto place = std::ranges::find_if_not(
        edit.layers, [](const Layer& layer) { return std::holds_alternative<Denoise>(layer.operation); });
    const auto index = static_cast<std::size_t>(place - edit.layers.begin());
    edit.layers.insert(place, {Heal{}});
    return index;
}

void addSpot(Layer& layer, const Spot& spot)
{
    std::vector<Spot>& spots = std::get<Heal>(layer.operation).spots;
    Heal::lists().front().parameter.checkCount(spots.size() + 1);
    spots.push_back(spot);
    layer.visible = true;
}

void removeSpot(Edit& edit, const Spot& spot)
{
    for (Layer& layer : edit.layers) {
        if (auto* heal = std::get_if<Heal>(&layer.operation))
            std::erase(heal->spots, spot);
    }
}

} // namespace satin::gui
