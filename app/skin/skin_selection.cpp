#include "skin/skin_selection.h"

#include "colour/colour_profile.h"
#include "skin/background.h"
#include "skin/face_layers.h"

namespace satin {
namespace {

skin::Source sourceOf(const View& pixels, const std::string& profile)
{
    skin::Source source{pixels};
    if (!isLikeSrgb(profile))
        source.toSrgb = [&profile](const MutableView& patch) { convertToSrgb(patch, profile); };
    return source;
}

bool awaits(AutoMask selection, const Layer& layer)
{
    return layer.selects == selection && layer.awaitsMask();
}

void addBlemishes(Heal& heal, const std::vector<Spot>& blemishes)
{
    const std::size_t room = Heal::maximumSpots - std::min(heal.spots.size(), Heal::maximumSpots);
    std::copy_n(blemishes.begin(), std::min(room, blemishes.size()), std::back_inserter(heal.spots));
}

} // namespace

std::optional<skin::Skin> findSkin(const View& pixels, const std::string& profile,
                                   const std::stop_token& stop)
{
    return skin::findSkin(sourceOf(pixels, profile), stop);
}

std::optional<Mask> findBackground(const View& pixels, const std::string& profile,
                                   const std::stop_token& stop)
{
    return skin::findBackground(sourceOf(pixels, profile), stop);
}

bool awaitsSkin(const Edit& edit)
{
    return std::ranges::any_of(edit.layers, [](const Layer& layer) {
        return awaits(AutoMask::Skin, layer) || layer.awaitsBlemishes();
    });
}

bool awaitsBackground(const Edit& edit)
{
    return std::ranges::any_of(edit.layers,
                               [](const Layer& layer) { return awaits(AutoMask::Background, layer); });
}

Edit withSkin(Edit edit, const skin::Skin& skin)
{
    bool followsNewFaces = false;
    for (Layer& layer : edit.layers) {
        if (layer.awaitsBlemishes()) {
            addBlemishes(std::get<Heal>(layer.operation), skin.blemishes);
            layer.faces = skin.faces;
        }
        if (!awaits(AutoMask::Skin, layer))
            continue;
        layer.mask = skin.mask;
        if (layer.face && skin.scale) {
            layer.operation = rescaled(layer.operation, *layer.face, *skin.scale);
            layer.face = skin.scale;
            layer.faces = skin.faces;
            followsNewFaces = true;
        }
    }
    return followsNewFaces ? withFacesSplitBySize(std::move(edit)) : edit;
}

Edit withBackground(Edit edit, const Mask& background)
{
    for (Layer& layer : edit.layers) {
        if (awaits(AutoMask::Background, layer))
            layer.mask = background;
    }
    return edit;
}

} // namespace satin
