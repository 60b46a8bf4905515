#include "gui/document/jobs.h"

#include "gui/document/spots.h"
#include "recipes/layer_settings.h"
#include "recipes/presets.h"
#include "skin/face_layers.h"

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

/// For one face, or for all.
std::vector<std::size_t> layersOf(const Edit& edit, PortraitControl control,
                                  const std::optional<PlacedFace>& face = {})
{
    const PortraitLayers portrait = findPortrait(edit).value();
    const std::vector<std::size_t> heals = layersWith(Heal{}, edit);
    if (control == PortraitControl::Blemishes && heals.empty())
        return {};
    const std::size_t first = control == PortraitControl::Blemishes ? heals.front()
                              : control == PortraitControl::Redness ? portrait.redness
                                                                    : portrait.smoothing;
    std::vector places{first};
    for (std::size_t place = first + 1; place < edit.layers.size(); ++place) {
        if (areForOtherFaces(edit.layers[first], edit.layers[place]))
            places.push_back(place);
    }
    const auto own = std::ranges::find_if(
        places, [&](std::size_t place) { return face && isFor(edit.layers[place], *face); });
    return own != places.end() ? std::vector{*own} : places;
}

} // namespace

int valueOf(const Edit& edit, PortraitControl control, const std::optional<PlacedFace>& face)
{
    const std::vector<std::size_t> places = layersOf(edit, control, face);
    if (places.empty() || !edit.layers[places.front()].visible)
        return 0;
    const Layer& layer = edit.layers[places.front()];
    const auto* heal = std::get_if<Heal>(&layer.operation);
    return heal != nullptr ? heal->blemishes : layer.blend.amount;
}

void setValue(Edit& edit, PortraitControl control, const std::optional<PlacedFace>& face, int value)
{
    if (control == PortraitControl::Blemishes)
        ensureHeal(edit);
    if (const std::size_t first = layersOf(edit, control, face).front();
        face && isFor(edit.layers[first], *face))
        edit = withFaceSplitOff(std::move(edit), first, *face);
    for (const std::size_t place : layersOf(edit, control, face)) {
        Layer& layer = edit.layers[place];
        auto* heal = std::get_if<Heal>(&layer.operation);
        (heal != nullptr ? heal->blemishes : layer.blend.amount) = value;
        layer.visible = true;
    }
}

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
    const auto isOf = [&](PortraitControl control) {
        return std::ranges::count(layersOf(edit, control), layer) > 0;
    };
    const std::optional<std::size_t> banding = findBanding(edit);
    return (findPortrait(edit) && (isOf(PortraitControl::Smoothing) || isOf(PortraitControl::Blemishes) ||
                                   isOf(PortraitControl::Redness))) ||
           (banding && (layer == *banding || layer == *banding + 1));
}

bool hasJob(const Edit& edit)
{
    return findPortrait(edit) || findBanding(edit);
}

} // namespace satin::gui
