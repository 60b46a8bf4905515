#include "gui/document/jobs.h"

#include "recipes/presets.h"

#include <algorithm>
#include <cmath>

namespace satin::gui {
namespace {

const SurfaceBlur* blurOf(const Layer& layer)
{
    return std::get_if<SurfaceBlur>(&layer.operation);
}

SurfaceBlur usualBanding(std::size_t step)
{
    return *blurOf(bandingEdit().layers.at(step));
}

} // namespace

std::optional<PortraitLayers> findPortrait(const Edit& edit)
{
    const auto placeOf = [&edit](bool isOfColour) -> std::size_t {
        return std::ranges::find_if(edit.layers,
                                    [isOfColour](const Layer& layer) {
                                        return layer.face && blurOf(layer) != nullptr &&
                                               (blurOf(layer)->mode == Mode::Chroma) == isOfColour;
                                    }) -
               edit.layers.begin();
    };
    const PortraitLayers found{placeOf(false), placeOf(true)};
    return std::max(found.smoothing, found.redness) < edit.layers.size() ? std::optional(found)
                                                                         : std::nullopt;
}

std::optional<std::size_t> findBanding(const Edit& edit)
{
    const auto isStep = [](const Layer& layer, std::size_t step) {
        SurfaceBlur wanted = usualBanding(step);
        const SurfaceBlur* blur = blurOf(layer);
        if (blur == nullptr || !blur->thresholdTenths)
            return false;
        wanted.thresholdTenths = blur->thresholdTenths;
        wanted.thresholdUnit = blur->thresholdUnit;
        return *blur == wanted;
    };
    const auto found = std::ranges::adjacent_find(edit.layers, [&](const Layer& first, const Layer& second) {
        return isStep(first, 0) && isStep(second, 1);
    });
    return found == edit.layers.end() ? std::nullopt
                                      : std::optional<std::size_t>(found - edit.layers.begin());
}

int bandingStrengthOf(const Edit& edit)
{
    const double tenths = blurOf(edit.layers.at(findBanding(edit).value()))->thresholdTenths.value();
    const long strength =
        std::lround(usualBandingStrength * tenths / usualBanding(0).thresholdTenths.value());
    return std::clamp(static_cast<int>(strength), 1, greatestBandingStrength);
}

void setBandingStrength(Edit& edit, int strength)
{
    const std::size_t first = findBanding(edit).value();
    for (const std::size_t step : {0, 1})
        std::get<SurfaceBlur>(edit.layers[first + step].operation).thresholdTenths =
            std::lround(1.0 * strength * usualBanding(step).thresholdTenths.value() / usualBandingStrength);
}

bool belongsToJob(const Edit& edit, std::size_t layer)
{
    const std::optional<PortraitLayers> portrait = findPortrait(edit);
    const std::optional<std::size_t> banding = findBanding(edit);
    return (portrait && (layer == portrait->smoothing || layer == portrait->redness)) ||
           (banding && (layer == *banding || layer == *banding + 1));
}

bool hasJob(const Edit& edit)
{
    return findPortrait(edit) || findBanding(edit);
}

} // namespace satin::gui
