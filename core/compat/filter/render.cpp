#include "filter/render.h"

namespace satin {

RenderReport smooth(Backend& backend, const Image& source, const Settings& settings, Rect rect, Image& target,
                    const Control& control)
{
    settings.validate();
    return renderRegion(backend, source, Edit{{Layer{settings.operation()}}}, rect, target, control);
}

RenderReport render(Backend& backend, const Image& source, const Settings& settings, const Image* mask,
                    Image& target, const Control& control)
{
    Layer layer{settings.operation(), settings.blend()};
    if (mask != nullptr) {
        checkMask(mask->view(), source.size());
        layer.mask = Mask(mask->view());
    }
    return render(backend, source, Edit{{layer}}, target, control);
}

} // namespace satin
