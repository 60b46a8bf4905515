#include "skin/skin_selection.h"

#include "colour/colour_profile.h"

namespace satin {

std::optional<skin::Skin> findSkin(const View& pixels, const std::string& profile,
                                   const std::stop_token& stop)
{
    skin::Source source{pixels};
    if (!isLikeSrgb(profile))
        source.toSrgb = [&profile](const MutableView& patch) { convertToSrgb(patch, profile); };
    return skin::findSkin(source, stop);
}

bool awaitsSkin(const Edit& edit)
{
    return std::ranges::any_of(edit.layers, &Layer::awaitsSkin);
}

Edit withSkin(Edit edit, const skin::Skin& skin)
{
    for (Layer& layer : edit.layers) {
        if (!layer.awaitsSkin())
            continue;
        layer.mask = skin.mask;
        if (layer.face && skin.scale) {
            layer.operation = rescaled(layer.operation, *layer.face, *skin.scale);
            layer.face = skin.scale;
        }
    }
    return edit;
}

} // namespace satin
